// Package deleteresult finds code that expects one of a delete's two answers.
//
// # Analyzer deleteresult
//
// deleteresult: a delete has two possible answers and the code expects one
//
// An informer whose watch was broken learns of a delete only from the next list.
// It then gives its handlers a cache.DeletedFinalStateUnknown, a tombstone, in
// place of the object. A handler that knows only the object panics or misses the
// delete, and whatever it should have cleaned up stays.
//
// The API server likewise answers a DELETE with the object if that lingers, as
// with a finalizer, and for most resources with a metav1.Status if it is gone.
// Tests seldom meet the second answer of either pair.
//
// Bad:
//
//	func onPodDelete(forget func(*corev1.Pod)) cache.ResourceEventHandler {
//		return cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
//			if pod, ok := obj.(*corev1.Pod); ok {
//				forget(pod)
//			}
//		}}
//	}
//
// Good:
//
//	func onPodDelete(forget func(*corev1.Pod)) cache.ResourceEventHandler {
//		return cache.ResourceEventHandlerFuncs{DeleteFunc: func(obj any) {
//			if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
//				obj = tombstone.Obj
//			}
//			if pod, ok := obj.(*corev1.Pod); ok {
//				forget(pod)
//			}
//		}}
//	}
//
// # Kinds
//
//   - response: the result of a storage's Delete or of a DELETE request is
//     asserted to the object or to a Status without a check, which panics on the
//     other. Or a REST client's DELETE response is decoded into only one of them:
//     given the other, Into leaves its target empty and returns nil.
//   - tombstone: an informer's delete handler, or the FilterFunc in front of it,
//     asserts its argument to the object's type, or passes it to meta.Accessor or
//     cache.MetaNamespaceKeyFunc, itself or through a helper in its package, with
//     no case for the tombstone. A case for a pointer to one never matches.
//
// # What stays silent
//
//   - A handler that still hands the tombstone on when its assertion fails, such
//     as to cache.DeletionHandlingMetaNamespaceKeyFunc.
//   - A checked assertion that only picks out objects to skip.
//   - A filter that lets through what it does not know, and one that has no
//     delete handler behind it, unless it panics.
//   - The handlers and predicates of controller-runtime, which unwraps for them.
//   - An assertion to the object in a package that sets ReturnDeletedObject on a
//     Store, or on a Delete of the same package that returns nothing else.
//   - Decoding into an unstructured object, which holds either answer.
//
// # Options
//
//	rules:
//	  deleteresult:
//	    kinds:
//	      response: false
package deleteresult

import _ "embed"

//go:embed doc.go
var source string
