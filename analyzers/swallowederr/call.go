package swallowederr

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

const grpcStatus = "google.golang.org/grpc/status"

// call records the effects of a call, and returns the places that its result
// is built from. used says whether anything takes that result.
func (w *walker) call(call *ast.CallExpr, used bool) []place {
	if w.info.Types[call.Fun].IsType() {
		return w.values(call.Args...)
	}
	if builtin, ok := named(w.info, call.Fun).(*types.Builtin); ok {
		return w.builtin(builtin.Name(), call)
	}
	if level, ok := w.logLevel(call); ok {
		w.log(call, level, w.values(append([]ast.Expr{call.Fun}, call.Args...)...))
		return nil
	}
	fn := symbol.Callee(w.info, call)
	if fn != nil && fn.Pkg() != w.pass.Pkg && !w.handlers.matches(call) && onlyBuilds(fn, used) {
		return w.build(fn, call)
	}
	return w.opaque(fn, call, used)
}

func (w *walker) builtin(name string, call *ast.CallExpr) []place {
	switch name {
	case "append":
		for _, arg := range call.Args[1:] {
			w.keep(arg)
		}
		return w.value(call.Args[0])
	case "len", "cap":
		w.values(call.Args...)
		return nil
	}
	w.fails = w.fails || name == "panic"
	for _, arg := range call.Args {
		w.keep(arg)
	}
	return nil
}

func (w *walker) log(call *ast.CallExpr, level Level, reads []place) {
	if level == levelFatal {
		w.fails, w.kept = true, append(w.kept, reads...)
		return
	}
	loud := w.options.counts(level)
	w.responds = w.responds || !loud
	w.logs = append(w.logs, logUse{call, loud, reads})
}

// build follows the arguments of a pure call into its result.
func (w *walker) build(fn *types.Func, call *ast.CallExpr) []place {
	from := w.values(append([]ast.Expr{call.Fun}, call.Args...)...)
	// status.New(codes.Internal, ...)
	w.fails = w.fails || symbol.PackagePath(fn) == grpcStatus && slices.ContainsFunc(call.Args, w.isFailureStatus)
	// errors.As(err, &target)
	if fn.Name() == "As" && len(call.Args) == 2 {
		if address, ok := ast.Unparen(call.Args[1]).(*ast.UnaryExpr); ok {
			w.store(address.X, assignment{from: from})
		}
	}
	return from
}

// opaque handles a call that may do anything with its arguments, unless its
// code is at hand and shows otherwise.
func (w *walker) opaque(fn *types.Func, call *ast.CallExpr, used bool) []place {
	w.works = true
	w.fails = w.fails || w.failsVisibly(call)
	w.responds = w.responds || w.handlers.matches(call) || !used && w.isResponse(call)
	w.runsClosures = w.runsClosures || w.index.local(call.Fun) != nil

	from := w.callee(fn, call, used)
	for i, arg := range call.Args {
		switch fate := w.fateOfArgument(call, i); {
		case fate != nil && fate.onlyLogged():
			loud := len(fate.dropped) > 0
			w.responds = w.responds || !loud
			w.logs = append(w.logs, logUse{call, loud, w.value(arg)})
		case fate != nil && used && !fate.kept && !fate.logged:
			from = append(from, w.value(arg)...)
		default:
			w.keep(arg)
		}
	}
	return from
}

// callee reads the function operand of a call. A getter such as err.Error()
// only describes its receiver, while any other method may act on it.
func (w *walker) callee(fn *types.Func, call *ast.CallExpr, used bool) []place {
	receiver := receiverOf(w.info, call)
	switch {
	case receiver == nil || !used && fn.Name() != "Error" || len(call.Args) > 0:
		w.kept = append(w.kept, w.value(call.Fun)...)
		return nil
	case holdsErrors(w.info.TypeOf(call)):
		return w.value(receiver)
	}
	return w.member(receiver, fn)
}

// isResponse reports whether a call statement is the code's answer to an error:
// a fallback, or a message by means other than a known logger.
func (w *walker) isResponse(call *ast.CallExpr) bool {
	callee := named(w.info, call.Fun)
	if callee == nil || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isError(w.info.TypeOf(arg)) }) {
		return false // the fate of an error argument decides
	}
	return words.Has(callee.Name(), responseWords...)
}

var responseWords = []string{
	"default", "defaults", "fallback", "use", "fail", "abort", "disable", "retry", "enqueue",
	"print", "printf", "println", "fprint", "fprintf", "fprintln", "log", "logf",
	"warn", "warnf", "warning", "warningf", "info", "infof", "debug", "debugf", "trace", "tracef",
}

// onlyBuilds reports whether a function of another package does nothing but
// inspect, format or wrap its arguments.
func onlyBuilds(fn *types.Func, used bool) bool {
	if fn.Signature().Results().Len() == 0 {
		return false
	}
	switch symbol.PackagePath(fn) {
	case "fmt":
		return !strings.HasPrefix(fn.Name(), "Print") && !strings.HasPrefix(fn.Name(), "Fprint")
	case "errors", "github.com/pkg/errors":
		return true
	case "strings", "strconv", "bytes", "slices", "cmp", "reflect":
		return used && fn.Signature().Recv() == nil
	}
	return used && (isLoggingPackage(fn) || isPredicate(fn) || isErrorHelper(fn))
}

// isPredicate matches IsNotFound(err) and the like.
func isPredicate(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() == 1 && symbol.IsBasic(results.At(0).Type(), types.IsBoolean) &&
		words.Has(fn.Name(), "is", "has", "can", "should", "match", "matches", "contains", "equal")
}

// isErrorHelper matches what error packages export, and constructors, wrappers
// and filters of errors in any package.
func isErrorHelper(fn *types.Func) bool {
	if fn.Signature().Recv() != nil {
		return false
	}
	results := fn.Signature().Results()
	if results.Len() == 1 && isError(results.At(0).Type()) {
		if !types.IsInterface(results.At(0).Type()) || words.Starts(fn.Name(), "new", "wrap", "wrapf", "ignore") {
			return true
		}
	}
	return isErrorPackage(fn) && !words.Has(fn.Name(), "handle", "report", "record", "log", "send", "write")
}

func isErrorPackage(fn *types.Func) bool {
	name := path.Base(symbol.PackagePath(fn))
	return symbol.PackagePath(fn) == grpcStatus ||
		slices.ContainsFunc([]string{"err", "errs", "error", "errors"}, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func isAppend(info *types.Info, expr ast.Expr) bool { return symbol.IsBuiltin(info, expr, "append") }
