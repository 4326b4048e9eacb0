package storage

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type hooked struct {
	key func(name string) (string, error)
}

func (h *hooked) Get(_ context.Context, name string, _ *metav1.GetOptions) (runtime.Object, error) {
	if _, err := h.key(name); err != nil {
		return nil, err
	}
	if err := asBadRequest(func() error {
		if name == "." {
			return errors.New("a dot")
		}
		return nil
	}); err != nil {
		return nil, err
	}
	return nil, locked(func() error {
		if name == ".." {
			return errors.New("two dots") // want `hooked.Get rejects the request`
		}
		return nil
	})
}

func locked(run func() error) error { return run() }

func asBadRequest(check func() error) error {
	if err := check(); err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	return nil
}
