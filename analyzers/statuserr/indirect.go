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
		return variable != nil && variable.Kind() == types.ParamVar && isFunc(variable.Type())
	}
	return isCallback(call.Fun) || slices.ContainsFunc(call.Args, isCallback)
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// hookFailure describes the errors of a call of a field, by the functions that
// the package stores in it:
//
//	key, err := r.keyFunc(ctx, name)
func (f *frame) hookFailure(call inspector.Cursor, index int) *failure {
	field := fieldNamed(f.info, call.Node().(*ast.CallExpr).Fun)
	if field == nil {
		return unknown
	}
	var all []*failure
	for _, routine := range f.hooks()[field] {
		if hook := f.enter(invocation{routine: routine, arguments: f.argumentsOf(call, routine)}); hook != nil {
			all = append(all, hook.resultFailure(index))
		}
	}
	return anyOf(all...)
}

// findHooks returns the functions of the package that it stores in each field.
func (t *tracer) findHooks() map[*types.Var][]flow.Routine {
	hooks := map[*types.Var][]flow.Routine{}
	store := func(target ast.Expr, value inspector.Cursor) {
		if field := fieldNamed(t.info, target); field != nil && len(hooks[field]) < maxFrames {
			if routine, ok := t.values.Routine(value); ok {
				hooks[field] = append(hooks[field], routine)
			}
		}
	}
	for c := range t.pass.Preorder((*ast.KeyValueExpr)(nil), (*ast.AssignStmt)(nil)) {
		switch node := c.Node().(type) {
		case *ast.KeyValueExpr:
			store(node.Key, c.ChildAt(edge.KeyValueExpr_Value, -1))
		case *ast.AssignStmt:
			store(node.Lhs[0], c.ChildAt(edge.AssignStmt_Rhs, 0))
		}
	}
	return hooks
}

// fieldNamed returns the field of function type that expr names, or nil.
func fieldNamed(info *types.Info, expr ast.Expr) *types.Var {
	if selector, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok {
		expr = selector.Sel
	}
	if field := symbol.Var(info, expr); field != nil && field.IsField() && isFunc(field.Type()) {
		return field.Origin()
	}
	return nil
}
