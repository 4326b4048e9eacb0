// Package statuserr finds errors that reach an API client without their status.
//
// # Analyzer statuserr
//
// statuserr: an error reaches an API client without its status
//
// The API server turns an error into a response with a type switch, and does not
// unwrap it. Whatever is not an API status becomes a 500. The user's typo then
// counts against the server's availability, clients retry a request that can
// never succeed, and apierrors.IsNotFound or IsForbidden is false for them.
//
// Bad:
//
//	type requireOwner struct{ *admission.Handler }
//
//	func (requireOwner) Validate(_ context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
//		if pod, ok := a.GetObject().(*corev1.Pod); ok && pod.Labels["owner"] == "" {
//			return errors.New("the label owner is required")
//		}
//		return nil
//	}
//
// Good:
//
//	type requireOwner struct{ *admission.Handler }
//
//	func (requireOwner) Validate(_ context.Context, a admission.Attributes, _ admission.ObjectInterfaces) error {
//		if pod, ok := a.GetObject().(*corev1.Pod); ok && pod.Labels["owner"] == "" {
//			return admission.NewForbidden(a, errors.New("the label owner is required"))
//		}
//		return nil
//	}
//
// # Kinds
//
//   - plain: a REST storage method (of the interfaces in registry/rest) or an
//     admission plugin's Admit or Validate rejects the caller's input with a
//     fresh errors.New or fmt.Errorf, also around a parse error of that input,
//     itself or through a helper in its package. The client gets a 500 in place
//     of a 4xx.
//   - wrapped: such a method wraps or aggregates an error that is known to be an
//     API status: by its type, by a test such as IsNotFound, or because it comes
//     from a Store, a rest.Before function or the admission callback. Even with
//     %w, the client gets a 500 in place of its code.
//   - unnegotiated: an HTTP handler that has a runtime.NegotiatedSerializer or a
//     rest.Responder, as a parameter or in a field of one or of its receiver,
//     answers with http.Error. The client gets text and not a Status in the
//     format it asked for, so client-go must guess the reason from the code.
//
// In a plugin's package, a function that takes admission.Attributes and returns
// a status on some path counts as a helper even if it is reached only through
// an interface or a queue.
//
// # What stays silent
//
//   - An error whose nearest condition is about the server and not the request:
//     its state, its config, a wrong answer of its back end, a failed type
//     assertion or a look-up in the context. A 500 is right for those.
//   - The default case of a switch on the admission operation.
//   - A callee's error that is passed on, with or without context, unless it is
//     known to be a status or comes from parsing or validating the input.
//   - A helper's error that the caller turns into a status.
//   - An error that is returned unconditionally, and a package-level sentinel.
//   - http.Error where the serializer is nil or has just failed.
//
// # Options
//
//	rules:
//	  statuserr:
//	    kinds:
//	      unnegotiated: false
package statuserr

import _ "embed"

//go:embed doc.go
var source string
