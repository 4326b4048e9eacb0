// Package swallowederr finds errors that end in a log line, or nowhere.
//
// # Analyzer swallowederr
//
// swallowederr: an error is only logged, or is turned into nil
//
// An error that is logged and dropped reaches neither the caller nor the
// project's central handler, which is where errors are counted, rate-limited
// and forwarded. One that is turned into nil makes a failure look like success.
//
// The rule follows each error value along the paths of its function. A path
// handles the error if it, or something built from it, is returned, stored
// outside the function, appended, sent, or passed to a call that is not a
// logger. Inspecting, formatting and wrapping are not handling.
//
// Bad:
//
//	func refresh(ctx context.Context, load func(context.Context) error) {
//		if err := load(ctx); err != nil {
//			klog.ErrorS(err, "Refresh failed")
//		}
//	}
//
//	func readToken(name string) ([]byte, error) {
//		token, err := os.ReadFile(name)
//		if err != nil {
//			return nil, nil
//		}
//		return token, nil
//	}
//
// Good:
//
//	func refresh(ctx context.Context, load func(context.Context) error) {
//		if err := load(ctx); err != nil {
//			utilruntime.HandleErrorWithContext(ctx, err, "Refresh failed")
//		}
//	}
//
//	func readToken(name string) ([]byte, error) {
//		token, err := os.ReadFile(name)
//		if err != nil {
//			return nil, fmt.Errorf("reading the token: %w", err)
//		}
//		return token, nil
//	}
//
// # Kinds
//
//   - logged: a log call at the error level, or with no level, takes an error
//     that no path through the call handles. It needs a central handler: the
//     configured one, or else apimachinery's HandleError if the module requires
//     apimachinery. A comment is no excuse, since errors that are ignored on
//     purpose are what the handler is for.
//   - masked: a function returns a nil error from code that only a failure leads
//     to. It needs no handler.
//
// The known loggers are log, log/slog, klog, glog, logr, zap, logrus, zerolog and
// go-kit log. A function of the same package that only logs its error parameter
// is a logger too, and its callers are reported.
//
// # What stays silent
//
// For both kinds:
//
//   - Every path fails visibly: it returns another error, writes a 4xx or 5xx,
//     denies an admission request, requeues the work, ends the program or
//     returns an exit status other than 0.
//   - A test has classified the error as expected, as errors.Is, IsNotFound,
//     == io.EOF and a case of a type switch do. The other arms are reported.
//   - A log at a quiet level: warn, info, debug, or behind klog.V.
//   - Printing with fmt, and a call of the handler.
//   - An error that is already stored elsewhere, or that a callback is given
//     and only logs.
//   - The handler's own code, and packages that are named testing or import it.
//   - A result that is never checked, which is errcheck's job.
//
// For masked also:
//
//   - A callback for which nil means "go on", as with WalkDir and wait.Poll,
//     or a filter that returns nil, nil for the items that it skips.
//   - Another result is the answer: false, or a substitute that is not zero.
//   - The branch falls back on other work, or a further condition chooses between
//     nil and a failure.
//   - The error is a parameter, or a worker stops because its context has.
//   - A comment inside or directly above the check gives the reason. A TODO, a
//     directive, commented-out code and a mere name for the call give none.
//
// # Options
//
//	rules:
//	  swallowederr:
//	    # In place of apimachinery's HandleError and its other forms.
//	    handlers: [example.com/shop/errs.Report]
//	    # Besides the known ones.
//	    loggers: [example.com/shop/logging.Logger.Error]
//	    # Out of error, warn, info and debug. The default is error alone.
//	    levels: [error, warn]
//
// # Fix
//
// For logged, the fix replaces the log call by a handler call with the same
// message and key/value pairs. It passes on the call's logr.Logger, if that may
// hold values which the context's lacks. The fix is unsafe, because Kubernetes'
// handler sleeps for up to a millisecond on a timer that the process shares.
//
// There is no fix where the message would be empty, a comment would be lost, a
// variable would be left unused, or go.mod or the vendor folder would have to
// change. A configured handler gets one in packages that already import it.
package swallowederr

import _ "embed"

//go:embed doc.go
var source string
