package harm

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/apiserver/pkg/endpoints/handlers/negotiation"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

// deleteAnsweredWith sends a DELETE to a server that answers with obj.
func deleteAnsweredWith(ctx context.Context, obj runtime.Object) rest.Result {
	server := http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		responsewriters.WriteObjectNegotiated(codecs, negotiation.DefaultEndpointRestrictions, corev1.SchemeGroupVersion, w, req, http.StatusOK, obj, false)
	})
	return newClient(server).Delete().Resource("pods").Name("web").Do(ctx)
}

func TestDeleteResponseDoesNotDecode(t *testing.T) {
	gone := deleteAnsweredWith(t.Context(), &metav1.Status{Status: metav1.StatusSuccess})
	terminating := deleteAnsweredWith(t.Context(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "web"}})

	var pod corev1.Pod
	if err := gone.Into(&pod); err != nil || pod.Name != "" {
		t.Errorf("a Status decoded into pod %q, %v; want an empty pod and no error", pod.Name, err)
	}
	var status metav1.Status
	if err := terminating.Into(&status); err != nil || status.Status != "" {
		t.Errorf("a pod decoded into status %q, %v; want an empty status and no error", status.Status, err)
	}
	if body, err := gone.Raw(); err != nil || json.Unmarshal(body, &pod) == nil {
		t.Errorf("json.Unmarshal took %s, %v for a pod; want a decoding error", body, err)
	}

	obj, err := gone.Get()
	if got, ok := obj.(*metav1.Status); !ok || got.Status != metav1.StatusSuccess {
		t.Errorf("Get returned %v, %v; want the Status", obj, err)
	}
	obj, err = terminating.Get()
	if got, ok := obj.(*corev1.Pod); !ok || got.Name != "web" {
		t.Errorf("Get returned %v, %v; want the pod", obj, err)
	}
}

func TestTombstoneIsMissed(t *testing.T) {
	isPod := func(obj any) bool {
		_, ok := obj.(*corev1.Pod)
		return ok
	}
	unwrap := func(obj any) any {
		if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
			return tombstone.Obj
		}
		return obj
	}

	var saw []string
	record := func(handler string, obj any) {
		if isPod(obj) {
			saw = append(saw, handler)
		}
	}
	unwrapping := func(handler string) cache.ResourceEventHandler {
		return cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { record(handler, unwrap(obj)) }}
	}
	handlers := []cache.ResourceEventHandler{
		cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) { record("bad handler", obj) }},
		cache.FilteringResourceEventHandler{FilterFunc: isPod, Handler: unwrapping("bad filter")},
		unwrapping("good handler"),
		cache.FilteringResourceEventHandler{FilterFunc: func(obj any) bool { return isPod(unwrap(obj)) }, Handler: unwrapping("good filter")},
	}

	deleteDuringWatchGap(t, cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
		for _, handler := range handlers {
			handler.OnDelete(obj)
		}
	}})

	if want := []string{"good handler", "good filter"}; !slices.Equal(saw, want) {
		t.Errorf("the delete was seen by %q, want %q", saw, want)
	}
}

// deleteDuringWatchGap runs an informer whose watch expires, and whose next
// list lacks the one pod that the first had.
func deleteDuringWatchGap(t *testing.T, handler cache.ResourceEventHandler) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		server := &listThenWatch{pods: []corev1.Pod{{ObjectMeta: metav1.ObjectMeta{Name: "web"}}}}
		_, informer := cache.NewInformerWithOptions(cache.InformerOptions{ListerWatcher: server, ObjectType: &corev1.Pod{}, Handler: handler})
		go informer.RunWithContext(t.Context())
		synctest.Wait()

		server.pods = nil
		server.watcher.Error(&apierrors.NewResourceExpired("too old").ErrStatus)
		time.Sleep(time.Minute) // of the bubble's clock: past the informer's back-off
		synctest.Wait()
	})
}

type listThenWatch struct {
	pods    []corev1.Pod
	watcher *watch.RaceFreeFakeWatcher
}

func (s *listThenWatch) List(metav1.ListOptions) (runtime.Object, error) {
	return &corev1.PodList{ListMeta: metav1.ListMeta{ResourceVersion: "1"}, Items: s.pods}, nil
}

func (s *listThenWatch) Watch(metav1.ListOptions) (watch.Interface, error) {
	s.watcher = watch.NewRaceFreeFake()
	return s.watcher, nil
}

// IsWatchListSemanticsUnSupported makes the informer call List.
func (*listThenWatch) IsWatchListSemanticsUnSupported() bool { return true }
