package storage

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
)

type onDisk struct {
	rest.Storage
	backend backend
	journal io.Writer
	key     func(ctx context.Context, name string) (string, error)
}

func (d *onDisk) Get(ctx context.Context, name string, _ *metav1.GetOptions) (runtime.Object, error) {
	if ctx.Value(name) == nil {
		return nil, errors.New("nothing in the context")
	}
	if user, ok := request.UserFrom(ctx); !ok || name == "self" && user == nil {
		return nil, errors.New("no user")
	}
	data, _ := os.ReadFile(name)
	var pod corev1.Pod
	if err := json.Unmarshal(data, &pod); err != nil {
		return nil, err
	}
	if pod.Name != name {
		return nil, errors.New("the record is of another pod")
	}
	return &pod, nil
}

func (d *onDisk) Create(ctx context.Context, obj runtime.Object, _ rest.ValidateObjectFunc, _ *metav1.CreateOptions) (runtime.Object, error) {
	pod := obj.(*corev1.Pod)
	if pod.Spec.HostPID && d.journal == nil {
		return nil, errors.New("no journal is configured")
	}
	key, _ := d.key(ctx, pod.Name)
	if _, err := d.backend.Load(ctx, key); err == nil {
		return nil, errors.New("already exists") // want `rejects the request`
	}
	if owner, _ := d.backend.Load(ctx, pod.Namespace); owner.Spec.NodeName != pod.Spec.NodeName {
		return nil, errors.New("not on its owner's node") // want `rejects the request`
	}
	data, _ := json.Marshal(pod)
	if n, _ := d.journal.Write(data); n != len(data) {
		return nil, errors.New("short write")
	}
	if err := d.backend.Save(ctx, pod); err == nil {
		return nil, errors.New("saved but not indexed")
	}
	return pod, nil
}

type narrowing struct{ backend backend }

func (n narrowing) Get(ctx context.Context, name string, _ *metav1.GetOptions) (runtime.Object, error) {
	pod, err := n.backend.Load(ctx, name)
	if apierrors.IsNotFound(err) || apierrors.IsGone(err) {
		return nil, fmt.Errorf("absent: %w", err) // want `wraps an API status error`
	}
	if apierrors.IsConflict(err) || errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("interrupted: %w", err)
	}
	if _, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return nil, fmt.Errorf("refused: %w", err) // want `wraps an API status error`
	}
	pod, err = n.backend.Load(ctx, pod.Namespace)
	switch err.(type) {
	case *apierrors.StatusError:
		return nil, fmt.Errorf("refused again: %w", err) // want `wraps an API status error`
	case *os.PathError:
		return nil, fmt.Errorf("reading: %w", err)
	}
	return pod, err
}
