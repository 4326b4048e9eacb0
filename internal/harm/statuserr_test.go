package harm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"
)

// answer responds with err as the API server does for a storage or a plugin.
func answer(err error) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		responsewriters.ErrorNegotiated(err, codecs, metav1.Unversioned, w, req)
	}
}

// get returns the error that a client-go caller gets from the handler.
func get(ctx context.Context, handler http.Handler) error {
	return newClient(handler).Get().Resource("pods").Name("web").Do(ctx).Error()
}

func TestPlainErrorBecomes500(t *testing.T) {
	_, cause := labels.Parse("app in (")
	if cause == nil {
		t.Fatal("the selector should not parse")
	}

	bad := get(t.Context(), answer(fmt.Errorf("invalid selector: %w", cause)))
	wantCode(t, bad, http.StatusInternalServerError)

	good := get(t.Context(), answer(apierrors.NewBadRequest("invalid selector: "+cause.Error())))
	wantCode(t, good, http.StatusBadRequest)
}

func TestWrappedStatusLosesItsCode(t *testing.T) {
	notFound := apierrors.NewNotFound(schema.GroupResource{Resource: "pods"}, "web")

	for name, wrapped := range map[string]error{
		"Errorf":       fmt.Errorf("loading: %w", notFound),
		"Join":         errors.Join(notFound),
		"NewAggregate": utilerrors.NewAggregate([]error{notFound}),
	} {
		t.Run(name, func(t *testing.T) {
			bad := get(t.Context(), answer(wrapped))
			wantCode(t, bad, http.StatusInternalServerError)
			if apierrors.IsNotFound(bad) {
				t.Error("IsNotFound still holds for the client")
			}
		})
	}

	wantCode(t, get(t.Context(), answer(notFound)), http.StatusNotFound)
}

func TestUnnegotiatedErrorIsText(t *testing.T) {
	conflict := apierrors.NewAlreadyExists(schema.GroupResource{Resource: "pods"}, "web")
	bad := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, conflict.Error(), http.StatusConflict)
	})
	good := answer(conflict)

	if status, err := askForJSON(t.Context(), bad); err == nil {
		t.Errorf("http.Error answered with %v, want a body that does not decode", status)
	}
	if err := get(t.Context(), bad); !apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
		t.Errorf("the client got reason %q, want the wrong guess Conflict", apierrors.ReasonForError(err))
	}

	if status, err := askForJSON(t.Context(), good); err != nil || status.Kind != "Status" {
		t.Errorf("ErrorNegotiated answered with %v, %v, want a Status", status, err)
	}
	if err := get(t.Context(), good); !apierrors.IsAlreadyExists(err) {
		t.Errorf("the client got reason %q, want AlreadyExists", apierrors.ReasonForError(err))
	}
}

func askForJSON(ctx context.Context, handler http.Handler) (metav1.Status, error) {
	req := httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil)
	req.Header.Set("Accept", runtime.ContentTypeJSON)
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, req)

	var status metav1.Status
	err := json.Unmarshal(recorder.Body.Bytes(), &status)
	return status, err
}

func wantCode(t *testing.T, err error, want int32) {
	t.Helper()
	var status apierrors.APIStatus
	if !errors.As(err, &status) {
		t.Fatalf("the client got %v, want a status with code %d", err, want)
	}
	if got := status.Status().Code; got != want {
		t.Errorf("the client got code %d, want %d", got, want)
	}
}
