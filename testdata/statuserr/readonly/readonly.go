// Package readonly has a storage, and no import of package rest.
package readonly

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type REST struct{}

func (REST) New() runtime.Object { return nil }
func (REST) Destroy()            {}

func (REST) Get(_ context.Context, name string, _ *metav1.GetOptions) (runtime.Object, error) {
	if name != "cluster" {
		return nil, errors.New("there is only one") // want `REST.Get rejects the request`
	}
	return nil, nil
}

type Client struct{}

func (Client) Get(_ context.Context, name string, _ *metav1.GetOptions) (runtime.Object, error) {
	if name == "" {
		return nil, errors.New("no name")
	}
	return nil, nil
}
