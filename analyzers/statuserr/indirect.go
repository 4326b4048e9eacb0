package statuserr

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// callbackFailure describes the errors of the literals that a call is given:
//
//	err := retry.RetryOnConflict(backoff, func() error { ... })
func (f *frame) callbackFailure(call inspector.Cursor) *failure {
	var all []*failure
	for _, arg := range flow.CallArgs(call) {
		source, _ := f.values.Source(arg)
		if _, isLiteral := source.Node().(*ast.FuncLit); !isLiteral {
			continue
		}
		if routine, ok := f.values.Routine(source); ok {
			if callback := f.enter(invocation{routine: routine}); callback != nil {
				all = append(all, callback.resultFailure(errorIndex(routine.Signature)))
			}
		}
	}
	return anyOf(all...)
}

// runsCallback reports whether a call is of a parameter, or passes one on to be called.
func runsCallback(info *types.Info, call *ast.CallExpr) bool {
	isCallback := func(expr ast.Expr) bool {
		variable := symbol.Var(info, expr)
		return variable != nil && variable.Kind() == types.ParamVar && symbol.IsFunc(variable.Type())
	}
	return isCallback(call.Fun) || slices.ContainsFunc(call.Args, isCallback)
}

// hookFailure describes the errors of a call of a function value, by the
// functions that the package stores where it comes from:
//
//	key, err := r.keyFunc(ctx, name)
//	for _, check := range checks { err := check(pod) }
func (f *frame) hookFailure(call inspector.Cursor, index int) *failure {
	var all []*failure
	for _, routine := range f.values.Stored(call.ChildAt(edge.CallExpr_Fun, -1)) {
		if hook := f.enter(invocation{routine: routine, arguments: f.argumentsOf(call, routine)}); hook != nil {
			all = append(all, hook.resultFailure(index))
		}
	}
	return anyOf(all...)
}
