package response

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"
)

type wrapper struct{ rest.StandardStorage }

func (w wrapper) unchecked(ctx context.Context) {
	obj, deleted, err := w.Delete(ctx, "web", nil, nil)
	if err != nil || obj == nil {
		return
	}
	_ = obj.(*corev1.Pod)    // want `wrapper.unchecked asserts the result of a delete to \*corev1.Pod without a check, so it fails when the answer is a metav1.Status; use a type switch with a case for each`
	_ = obj.(*metav1.Status) // want `when the answer is the object`
	_ = obj.(metav1.Object)  // want `without a check`
	_ = obj.(any)
	pod, _ := obj.(*corev1.Pod) // want `without a check`
	_ = pod.Name
	if deleted {
		_ = obj.(*corev1.Pod) // want `without a check`
	} else {
		_ = obj.(*corev1.Pod)
	}
	obj, _ = w.Get(ctx, "web", nil)
	_ = obj.(*corev1.Pod)
}

func checked(ctx context.Context, s rest.GracefulDeleter) {
	first, _, _ := s.Delete(ctx, "a", nil, nil)
	if _, ok := first.(*metav1.Status); !ok {
		_ = first.(*corev1.Pod)
	}

	second, _, _ := s.Delete(ctx, "b", nil, nil)
	switch second.(type) {
	case *corev1.Pod:
		_ = second.(*corev1.Pod)
	}

	third, _, _ := s.Delete(ctx, "c", nil, nil)
	if pod, _ := third.(*corev1.Pod); pod != nil {
		return
	}

	fourth, _, _ := s.Delete(ctx, "d", nil, nil)
	if fourth.GetObjectKind().GroupVersionKind().Kind == "Pod" {
		_ = fourth.(*corev1.Pod)
	}
}

type memory map[string]*corev1.Pod

func (m memory) Delete(_ context.Context, name string, _ rest.ValidateObjectFunc, _ *metav1.DeleteOptions) (runtime.Object, bool, error) {
	return m[name], true, nil
}

func (m memory) pop(ctx context.Context) *corev1.Pod {
	obj, _, _ := m.Delete(ctx, "web", nil, nil)
	return obj.(*corev1.Pod)
}

func methodValue(ctx context.Context, s rest.GracefulDeleter) {
	remove := s.Delete
	obj, _, _ := remove(ctx, "web", nil, nil)
	_ = obj.(*corev1.Pod) // want `without a check`
}
