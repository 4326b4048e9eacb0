package tombstone

import (
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"
)

type (
	funcs     = toolscache.ResourceEventHandlerFuncs
	tombstone = toolscache.DeletedFinalStateUnknown
)

func forget(...string) {}

func enqueue(obj any) {
	key, _ := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj)
	forget(key)
}

func unwrap(obj any) any {
	if t, ok := obj.(tombstone); ok {
		return t.Obj
	}
	return obj
}

func isTombstone(obj any) bool {
	_, ok := obj.(tombstone)
	return ok
}

func as[T any](obj any) (T, bool) {
	typed, ok := obj.(T) // want `as asserts the delete handler's argument to T with no case`
	return typed, ok
}

var lose = []funcs{
	{DeleteFunc: func(obj any) {
		forget(obj.(*corev1.Pod).Name) // want `lose asserts the delete handler's argument to \*corev1.Pod with no case for cache.DeletedFinalStateUnknown, so it panics after a watch gap; unwrap the tombstone's Obj first`
	}},
	{DeleteFunc: func(obj any) {
		pod, ok := obj.(*corev1.Pod) // want `so it misses the delete`
		if !ok {
			log.Print(fmt.Errorf("unexpected %T", obj))
			return
		}
		forget(pod.Name)
		enqueue(obj)
	}},
	{DeleteFunc: func(obj any) {
		switch o := obj.(type) { // want `switches on the type of the delete handler's argument`
		case *corev1.Pod:
			enqueue(obj)
		default:
			log.Printf("unexpected %T", o)
		}
	}},
	{DeleteFunc: func(obj any) {
		object, err := meta.Accessor(obj) // want `passes the delete handler's argument to meta.Accessor`
		if err != nil {
			return
		}
		forget(object.GetName())
	}},
	{DeleteFunc: func(obj any) {
		if key, err := toolscache.MetaNamespaceKeyFunc(obj); err == nil { // want `call cache.DeletionHandlingMetaNamespaceKeyFunc`
			forget(key)
		}
	}},
	{DeleteFunc: func(obj any) {
		if t, ok := obj.(*tombstone); ok { // want `the tombstone is a value, so drop the \* from its case`
			enqueue(t.Obj)
		}
	}},
	{DeleteFunc: func(obj any) {
		enqueue(obj)
		deleted := obj
		forget(deleted.(metav1.Object).GetName()) // want `so it panics`
	}},
	{DeleteFunc: func(obj any) {
		key, _ := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj)
		if _, ok := obj.(*corev1.Pod); !ok { // want `so it misses the delete`
			return
		}
		forget(key)
	}},
	{DeleteFunc: func(obj any) {
		if _, ok := as[*corev1.Pod](obj); ok {
			enqueue(obj)
		}
	}},
	{DeleteFunc: func(obj any) {
		if _, ok := obj.(*corev1.Node); ok {
			return
		}
		key, _ := toolscache.DeletionHandlingMetaNamespaceKeyFunc(obj)
		object, err := meta.Accessor(obj) // want `so it misses the delete`
		if err != nil {
			return
		}
		forget(key, object.GetName())
	}},
	{nil, nil, func(obj any) { _ = obj.(*corev1.Pod) }}, // want `so it panics`
}

var keep = []funcs{
	{AddFunc: func(obj any) { _ = obj.(*corev1.Pod) }, DeleteFunc: enqueue},
	{DeleteFunc: func(any) { forget() }},
	{DeleteFunc: func(obj any) {
		pod, ok := obj.(*corev1.Pod)
		if !ok {
			t, ok := obj.(tombstone)
			if !ok {
				return
			}
			pod = t.Obj.(*corev1.Pod)
		}
		forget(pod.Name)
	}},
	{DeleteFunc: func(obj any) {
		switch o := obj.(type) {
		case *corev1.Pod:
			forget(o.Name)
		case tombstone:
			forget(o.Key)
		}
	}},
	{DeleteFunc: func(obj any) { forget(unwrap(obj).(*corev1.Pod).Name) }},
	{DeleteFunc: func(obj any) {
		obj = unwrap(obj)
		forget(obj.(*corev1.Pod).Name)
	}},
	{DeleteFunc: func(obj any) {
		if !isTombstone(obj) {
			forget(obj.(*corev1.Pod).Name)
		}
	}},
	{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok {
			log.Print(pod.Name)
		}
		enqueue(obj)
	}},
	{DeleteFunc: func(obj any) {
		enqueue(obj)
		if pod, ok := obj.(*corev1.Pod); ok {
			log.Print(pod.Name)
		}
	}},
}

func watch(onAdd, onDelete func(any)) funcs { return funcs{AddFunc: onAdd, DeleteFunc: onDelete} }

var _ = watch(
	func(obj any) { _ = obj.(*corev1.Pod) },
	func(obj any) { _ = obj.(*corev1.Pod) }, // want `so it panics`
)

type controller struct{}

func (c *controller) handlers() toolscache.ResourceEventHandler {
	var h toolscache.ResourceEventHandlerDetailedFuncs
	h.DeleteFunc = c.deleted
	store := toolscache.FakeCustomStore{DeleteFunc: func(obj any) error { return obj.(error) }}
	store.DeleteFunc = func(obj any) error { return obj.(error) }
	return h
}

func (c *controller) deleted(obj any) { c.release("pod", obj) }

func (c *controller) release(kind string, obj any) {
	if kind == "" {
		c.release("pod", obj)
	}
	forget(obj.(*corev1.Pod).Name) // want `controller.release asserts`
}

type partial struct{}

func (partial) OnAdd(any, bool)   {}
func (partial) OnUpdate(_, _ any) {}

type tracker struct{ partial }

func (*tracker) OnDelete(obj any) {
	forget(obj.(*corev1.Pod).Name) // want `tracker.OnDelete asserts`
}

type notAHandler struct{ DeleteFunc func(any) }

func (notAHandler) OnDelete(obj any) { _ = obj.(*corev1.Pod) }

var _ = notAHandler{DeleteFunc: func(obj any) { _ = obj.(*corev1.Pod) }}
