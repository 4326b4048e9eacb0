// Package optin makes sure that its storage answers with the object.
package optin

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/registry/rest"
)

func accepts(s rest.MayReturnFullObjectDeleter) bool { return s.DeleteReturnsDeletedObject() }

func pop(ctx context.Context, s rest.GracefulDeleter) {
	obj, _, _ := s.Delete(ctx, "web", nil, nil)
	_ = obj.(*corev1.Pod)
	_ = obj.(*metav1.Status) // want `without a check`
}
