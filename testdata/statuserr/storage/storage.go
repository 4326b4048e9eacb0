package storage

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/client-go/util/retry"
)

var (
	pods        = corev1.Resource("pods")
	errReadOnly = errors.New("read only")
	errLocked   = apierrors.NewBadRequest("locked")
)

type backend interface {
	Load(ctx context.Context, name string) (*corev1.Pod, error)
	Save(ctx context.Context, pod *corev1.Pod) error
}

type REST struct {
	rest.Storage
	items   map[string]*corev1.Pod
	backend backend
}

func (r *REST) Get(_ context.Context, name string, options *metav1.GetOptions) (runtime.Object, error) {
	if options == nil {
		return nil, errors.New("no options")
	}
	pod, ok := r.items[name]
	if !ok {
		return nil, fmt.Errorf("no pod %q", name) // want `REST.Get rejects the request with fmt.Errorf, which the client gets as a 500; return a status error such as apierrors.NewBadRequest, NewInvalid or NewNotFound`
	}
	if pod.UID == "" {
		return nil, fmt.Errorf("stored pod %q is corrupt", name)
	}
	return pod, nil
}

func (r *REST) Watch(_ context.Context, options *internalversion.ListOptions) (watch.Interface, error) {
	if _, err := labels.Parse(options.Continue); err != nil {
		return nil, fmt.Errorf("bad token: %w", err) // want `rejects the request`
	}
	if _, err := labels.Parse(options.ResourceVersion); err != nil {
		return nil, err
	}
	if options.Limit > 9 {
		return nil, apierrors.NewBadRequest(fmt.Errorf("limit %d", options.Limit).Error())
	}
	return nil, errors.New("not implemented")
}

func (r *REST) Create(ctx context.Context, obj runtime.Object, validate rest.ValidateObjectFunc, _ *metav1.CreateOptions) (_ runtime.Object, err error) {
	pod := obj.(*corev1.Pod)
	if err := validate(ctx, obj); err != nil {
		return nil, fmt.Errorf("admission: %w", err) // want `wraps an API status error`
	}
	switch {
	case pod.Name == "":
		return nil, missing("name")
	case pod.Name == "system":
		return nil, errReadOnly
	case pod.Name == "default":
		return nil, fmt.Errorf("%w: %s", errReadOnly, pod.Name) // want `rejects the request`
	case pod.Namespace == "":
		err = errors.New("no namespace") // want `rejects the request`
		return
	}
	check := func(key string) error {
		if pod.Labels[key] == "" {
			return fmt.Errorf("no label %s", key) // want `rejects the request`
		}
		return nil
	}
	if err := check("owner"); err != nil {
		return nil, fmt.Errorf("checking labels: %w", err)
	}
	for range 3 {
		if err = r.backend.Save(ctx, pod); err == nil {
			return pod, nil
		}
	}
	return nil, errors.New("gave up")
}

func missing(what string) error {
	return fmt.Errorf("%s is required", what) // want `missing, reached from REST.Create, rejects the request`
}

func (r *REST) Update(ctx context.Context, name string, info rest.UpdatedObjectInfo, _ rest.ValidateObjectFunc, _ rest.ValidateObjectUpdateFunc, _ bool, _ *metav1.UpdateOptions) (runtime.Object, bool, error) {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		old, err := r.backend.Load(ctx, name)
		if err != nil {
			return fmt.Errorf("loading %s: %w", name, err)
		}
		obj, err := info.UpdatedObject(ctx, old)
		if err != nil {
			return err
		}
		if obj.(*corev1.Pod).Spec.NodeName != old.Spec.NodeName {
			return errors.New("the node is immutable") // want `rejects the request`
		}
		return nil
	})
	return nil, false, rest.CheckGeneratedNameError(ctx, nil, err, nil)
}

func (r *REST) ConvertToTable(_ context.Context, obj, _ runtime.Object) (*metav1.Table, error) {
	if obj.(*corev1.Pod).UID == "" {
		return nil, errors.New("the stored pod is corrupt")
	}
	return &metav1.Table{}, nil
}

type opError struct{ cause error }

func (e *opError) Error() string { return e.cause.Error() }

func (r *REST) Delete(ctx context.Context, name string, _ rest.ValidateObjectFunc, options *metav1.DeleteOptions) (runtime.Object, bool, error) {
	if err := r.mustExist(name); err != nil {
		return nil, false, fmt.Errorf("deleting: %w", err) // want `wraps an API status error in fmt.Errorf`
	}
	if err := r.mustExist(name + "-lock"); err != nil {
		return nil, false, annotate(err)
	}
	if err := r.mustExist(name + "-owner"); err != nil {
		if apierrors.IsNotFound(err) {
			return nil, false, err
		}
		return nil, false, fmt.Errorf("finding the owner: %w", err)
	}
	if len(options.DryRun) > 0 {
		return nil, false, &opError{cause: errLocked} // want `wraps an API status error in opError`
	}
	pod, err := r.backend.Load(ctx, name)
	var status apierrors.APIStatus
	switch {
	case apierrors.IsConflict(err):
		return nil, false, errors.Join(errReadOnly, err) // want `wraps an API status error in errors.Join`
	case errors.As(err, &status):
		return nil, false, fmt.Errorf("loading: %v", err) // want `wraps an API status error`
	case err != nil:
		return nil, false, fmt.Errorf("loading: %w", apierrors.NewInternalError(err))
	}
	_ = fmt.Errorf("never returned: %w", errLocked)
	return pod, true, r.climb(name)
}

func (r *REST) mustExist(name string) error {
	if r.items[name] == nil {
		return apierrors.NewNotFound(pods, name)
	}
	return nil
}

func annotate(err error) error {
	return fmt.Errorf("storage: %w", err) // want `annotate, reached from REST.Delete, wraps an API status error`
}

func (r *REST) climb(path string) error {
	if path == "" {
		return nil
	}
	return r.climb(path[1:])
}

func (r *REST) NewConnectOptions() (runtime.Object, bool, string) { return nil, false, "" }
func (r *REST) ConnectMethods() []string                          { return nil }

func (r *REST) Connect(_ context.Context, _ string, _ runtime.Object, responder rest.Responder) (http.Handler, error) {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Query().Get("port") == "" {
			responder.Error(errors.New("no port")) // want `rejects the request`
			return
		}
		http.Error(w, "busy", http.StatusConflict) // want `REST.Connect answers with http.Error, so the client gets text and not a Status; pass a status error to responder.Error`
	}), nil
}

// A cache shares a method's name with storage, and nothing else.
type cache struct{}

func (cache) Get(_ context.Context, name string) (runtime.Object, error) {
	if name == "" {
		return nil, errors.New("no name")
	}
	return nil, nil
}

func newHooked(prefix string) *hooked {
	return &hooked{key: func(name string) (string, error) {
		if prefix == "" {
			return "", errors.New("no prefix")
		}
		if name == "" {
			return "", errors.New("no name") // want `newHooked, reached from hooked.Get, rejects the request`
		}
		return prefix + name, nil
	}}
}
