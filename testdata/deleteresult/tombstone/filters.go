package tombstone

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
)

var deleting = funcs{DeleteFunc: enqueue}

func named(name string) func(any) bool {
	return func(obj any) bool {
		if object, ok := obj.(metav1.Object); ok { // want `named asserts the FilterFunc's argument to metav1.Object with no case`
			return object.GetName() == name
		}
		return false
	}
}

func isStatic(obj any) bool {
	pod, ok := obj.(*corev1.Pod)
	return ok && pod.Spec.NodeName != ""
}

var isNode = func(obj any) bool {
	_, ok := obj.(*corev1.Node) // want `isNode asserts the FilterFunc's argument`
	return ok
}

var filters = []cache.FilteringResourceEventHandler{
	{Handler: deleting, FilterFunc: isNode},
	{Handler: deleting, FilterFunc: named("web")},
	{Handler: deleting, FilterFunc: func(obj any) bool {
		pod, _ := obj.(*corev1.Pod) // want `so it misses the delete`
		if pod == nil {
			return false
		}
		return true
	}},
	{Handler: funcs{AddFunc: enqueue}, FilterFunc: func(obj any) bool {
		return obj.(*corev1.Pod).Name == "web" // want `so it panics`
	}},

	{Handler: funcs{AddFunc: enqueue}, FilterFunc: isStatic},
	{Handler: deleting, FilterFunc: func(obj any) bool { return isStatic(unwrap(obj)) }},
	{Handler: deleting, FilterFunc: func(obj any) bool { return !isStatic(obj) }},
	{Handler: deleting, FilterFunc: func(obj any) bool {
		pod, ok := obj.(*corev1.Pod)
		return !ok || pod.Name == "web"
	}},
	{Handler: deleting, FilterFunc: func(obj any) bool {
		switch o := obj.(type) {
		case *corev1.Pod:
			return o.Name == "web"
		default:
			return true
		}
	}},
}
