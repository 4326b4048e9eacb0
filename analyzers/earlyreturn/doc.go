// Package earlyreturn finds validators that report only the first problem.
//
// One pass over a function records which parts of the input each check is
// about, and where the code uses each part. A return is a guard if the code
// that would follow it relies on its condition. Functions of the same package
// are summarised, so that a call is about the fields that its callee reads.
//
// A finding rests on evidence, and the fix on proof: a separate, stricter pass
// must show that the code after a return cannot panic or have effects.
//
// # Analyzer earlyreturn
//
// earlyreturn: a validator reports only the first problem
//
// Whoever wrote the input fixes that problem, tries again and meets the next
// one. With a deployment between the tries, three typos cost an afternoon.
//
// A validator is a function with the word "validate" in its name that returns
// an error, a list of errors or a type that implements error, or any function
// that returns a field.ErrorList. Function literals in it are part of it. Each
// kind is reported once in a validator, at the first return that offends.
//
// Bad:
//
//	func validateContainers(pod *corev1.Pod, at *field.Path) field.ErrorList {
//		for i, c := range pod.Spec.Containers {
//			if c.Image == "" {
//				return field.ErrorList{field.Required(at.Index(i).Child("image"), "")}
//			}
//		}
//		return nil
//	}
//
// Good:
//
//	func validateContainers(pod *corev1.Pod, at *field.Path) field.ErrorList {
//		var errs field.ErrorList
//		for i, c := range pod.Spec.Containers {
//			if c.Image == "" {
//				errs = append(errs, field.Required(at.Index(i).Child("image"), ""))
//			}
//		}
//		return errs
//	}
//
// The advice follows the result. A list is appended to, and an error type with
// a method that combines errors uses that method. Plain errors go into
// errors.Join, or utilerrors.NewAggregate where the package uses it. API status
// errors become one status error around a field.ErrorList, because the API
// server does not unwrap and would answer an aggregate with a 500.
//
// # Kinds
//
//   - loop: it returns a failure from a loop over its input or over a list of
//     checks, although the later items could still be checked.
//   - sequence: it returns a failure although a later check is about another
//     field and does not depend on this one.
//   - dropped: it returns without errors that it has collected, or with only
//     the first of them. This holds for guards and success returns too.
//
// # What stays silent
//
//   - A guard, which later code relies on: a nil check before a dereference, a
//     length check before an index, a type assertion, a parse or lookup whose
//     result is used, or a check of a value that is checked further.
//   - A size cap, a spent budget, len(errs) > 0 between stages, a feature gate,
//     a minimum version and a test of the kind of operation.
//   - The last check, and checks that cannot fail together.
//   - A loop over the characters or parts of one string, one that searches for
//     one value, and one that compares each item with those before it in order.
//   - A sentinel error, wrapped or not, since callers look for it.
//   - A failure of I/O or of the program, such as field.InternalError or a
//     dependency that was never set.
//
// # Options
//
//	rules:
//	  earlyreturn:
//	    # More functions to check, whatever their names.
//	    validators:
//	      - example.com/shop/config.Config.Check
//	    # Your own functions that combine errors. Messages advise the first.
//	    aggregators:
//	      - example.com/shop/errs.Combine
//
// # Fix
//
// The fix collects the failures and returns them together. It is unsafe, since
// callers get a longer error of another type. The fixed function fails on the
// same inputs and reports the same error first.
//
// It is offered only where the code that would newly run is proven not to panic
// or have effects, which rules out most calls into other packages. There is
// none for dropped errors, for sentinels, or for a project's own error type.
package earlyreturn

import _ "embed"

//go:embed doc.go
var source string
