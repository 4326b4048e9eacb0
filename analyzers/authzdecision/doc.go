// Package authzdecision finds code that confuses a denial with a failure to decide.
//
// # Analyzer authzdecision
//
// authzdecision: "denied" and "could not decide" are confused
//
// A Kubernetes authorizer says no through its decision, with a nil error. The
// error says only that something went wrong on the way, and may even come with
// DecisionAllow. A caller that goes by the error alone lets every denial pass.
//
// Bad:
//
//	func check(ctx context.Context, authz authorizer.Authorizer, a authorizer.Attributes) error {
//		_, _, err := authz.Authorize(ctx, a)
//		return err
//	}
//
// Good:
//
//	var errDenied = errors.New("denied")
//
//	func check(ctx context.Context, authz authorizer.Authorizer, a authorizer.Attributes) error {
//		decision, reason, err := authz.Authorize(ctx, a)
//		switch {
//		case decision == authorizer.DecisionAllow:
//			return nil
//		case err != nil:
//			return err
//		}
//		return fmt.Errorf("%w: %s", errDenied, reason)
//	}
//
// # Kinds
//
//   - ignored: a caller of an authorizer discards the decision, or only puts it
//     in a log or in a failure's message, and goes by the error alone. The same
//     holds for the answer to a SubjectAccessReview.
//   - conflated: an Authorize function's only result is an error, and it returns
//     both a denial and a failed callee's error with no type or sentinel that
//     tells them apart. An outage then looks like a 403, or a denial like a 500.
//     It is off by default, since some functions fail closed on purpose.
//
// # What stays silent
//
//   - A decision that is tested, returned, stored or passed on.
//   - A call whose error decides nothing either, as when warming a cache or
//     trying out a new policy.
//   - An Authorize function that gives either answer a type or a sentinel.
//
// # Options
//
//	rules:
//	  authzdecision:
//	    kinds:
//	      conflated: true
package authzdecision

import _ "embed"

//go:embed doc.go
var source string
