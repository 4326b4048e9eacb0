package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
)

func report(err error) { klog.Error(err) }

func warn(...any) {}

func clean(name string) error {
	if err := os.Chmod(name, 0o600); err != nil {
		warn(err)
	}
	if err := os.Remove(name); err != nil {
		return nil
	}
	return os.Chdir(name)
}

type requireOwner struct{ *admission.Handler }

func (requireOwner) Admit(_ context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
	pod, ok := a.GetObject().(*corev1.Pod)
	if ok && pod.Labels["owner"] == "" {
		return errors.New("no owner")
	}
	if ok && pod.Spec.HostPID {
		return fmt.Errorf("refused: %w", admission.NewForbidden(a, errors.New("hostPID")))
	}
	return nil
}

func withLimit(s runtime.NegotiatedSerializer) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		if req.ContentLength > 1<<20 {
			http.Error(w, "too large", http.StatusRequestEntityTooLarge)
		}
	}
}

func remove(ctx context.Context, client rest.Interface) error {
	return client.Delete().Do(ctx).Into(&corev1.Pod{})
}

func onDelete(forget func(*corev1.Pod)) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { forget(obj.(*corev1.Pod)) }}
}

func allowed(ctx context.Context, authz authorizer.Authorizer, a authorizer.Attributes) error {
	_, _, err := authz.Authorize(ctx, a)
	return err
}

func Authorize(user string, isAdmin func(string) (bool, error)) error {
	ok, err := isAdmin(user)
	if err != nil {
		return err
	}
	if !ok {
		return errors.New("denied")
	}
	return nil
}
