package tombstone

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

func lastState(obj any) (any, bool) {
	t, ok := obj.(tombstone)
	return t.Obj, ok
}

func unwrapInPlace(obj *any) { *obj = unwrap(*obj) }

func cast[T any](obj any) (T, bool) {
	typed, ok := obj.(T)
	return typed, ok
}

var sound = []funcs{
	{DeleteFunc: func(obj any) {
		if last, ok := lastState(obj); ok {
			enqueue(last)
			return
		}
		forget(obj.(*corev1.Pod).Name)
	}},
	{DeleteFunc: func(obj any) {
		unwrapInPlace(&obj)
		forget(obj.(*corev1.Pod).Name)
	}},
	{DeleteFunc: func(obj any) {
		if pod, ok := cast[*corev1.Pod](obj); ok {
			forget(pod.Name)
		} else if t, ok := cast[tombstone](obj); ok {
			forget(t.Key)
		}
	}},
	{DeleteFunc: func(obj any) {
		if text, ok := obj.(fmt.Stringer); ok {
			fmt.Println(text)
		}
		forget()
	}},
	{DeleteFunc: func(obj any) {
		if pod, ok := obj.(*corev1.Pod); ok && pod.Spec.NodeName == "" {
			return
		}
		forget()
	}},
}

type relay struct{ onDelete func(any) }

func newRelay() relay {
	return relay{onDelete: func(obj any) {
		forget(obj.(*corev1.Node).Name) // want `so it panics`
	}}
}

func (relay) note(event string, obj any) {
	forget(event, obj.(*corev1.Pod).Name) // want `relay.note asserts`
}

func (r relay) handlers() []cache.ResourceEventHandler {
	late := funcs{AddFunc: enqueue}
	late.DeleteFunc = enqueue
	return []cache.ResourceEventHandler{
		funcs{DeleteFunc: r.onDelete},
		funcs{DeleteFunc: func(obj any) { relay.note(r, "delete", obj) }},
		funcs{DeleteFunc: func(obj any) {
			if t, ok := obj.(*tombstone); ok {
				obj = t.Obj
			}
			forget(obj.(*corev1.Pod).Name) // want `so it panics after a watch gap; the tombstone is a value`
		}},
		cache.FilteringResourceEventHandler{Handler: late, FilterFunc: func(obj any) bool {
			_, ok := obj.(*corev1.Pod) // want `so it misses the delete`
			return ok
		}},
	}
}
