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

// hookFailure describes the errors of a call of a function value, by the
// functions that the package stores where it comes from:
//
//	key, err := r.keyFunc(ctx, name)
//	for _, check := range checks { err := check(pod) }
func (f *frame) hookFailure(call inspector.Cursor, index int) *failure {
	fun, _ := f.values.Source(call.ChildAt(edge.CallExpr_Fun, -1))
	if bindings := f.values.Of(fun); len(bindings) == 1 && bindings[0].Name.ParentEdgeKind() == edge.RangeStmt_Value {
		fun = bindings[0].Value
	}
	routines := f.routinesIn(fun)
	if holder := holderOfFuncs(f.info, fun.Node().(ast.Expr)); holder != nil {
		routines = f.hooks()[holder]
	}
	var all []*failure
	for _, routine := range routines {
		if hook := f.enter(invocation{routine: routine, arguments: f.argumentsOf(call, routine)}); hook != nil {
			all = append(all, hook.resultFailure(index))
		}
	}
	return anyOf(all...)
}

// maxHooks is how many of the functions in one variable are followed.
const maxHooks = 32

// findHooks returns the functions of the package that it stores in each field or variable.
func (t *tracer) findHooks() map[*types.Var][]flow.Routine {
	hooks := map[*types.Var][]flow.Routine{}
	store := func(target ast.Expr, value inspector.Cursor) {
		if holder := holderOfFuncs(t.info, target); holder != nil && len(hooks[holder]) < maxHooks {
			hooks[holder] = append(hooks[holder], t.routinesIn(value)...)
		}
	}
	for c := range t.pass.Preorder((*ast.KeyValueExpr)(nil), (*ast.AssignStmt)(nil), (*ast.ValueSpec)(nil)) {
		switch node := c.Node().(type) {
		case *ast.KeyValueExpr:
			store(node.Key, c.ChildAt(edge.KeyValueExpr_Value, -1))
		case *ast.AssignStmt:
			store(node.Lhs[0], c.ChildAt(edge.AssignStmt_Rhs, 0))
		case *ast.ValueSpec:
			if len(node.Values) > 0 {
				store(node.Names[0], c.ChildAt(edge.ValueSpec_Values, 0))
			}
		}
	}
	return hooks
}

// routinesIn returns the function that an expression is, or those that it lists.
func (t *tracer) routinesIn(expr inspector.Cursor) []flow.Routine {
	candidates := []inspector.Cursor{expr}
	if _, isList := expr.Node().(*ast.CompositeLit); isList {
		candidates = slices.Collect(expr.Children())
	}
	var routines []flow.Routine
	for _, candidate := range candidates {
		if routine, ok := t.values.Routine(candidate); ok && len(routines) < maxHooks {
			routines = append(routines, routine)
		}
	}
	return routines
}

// holderOfFuncs returns the field or variable that expr names, if it holds a
// function or a list of them.
func holderOfFuncs(info *types.Info, expr ast.Expr) *types.Var {
	if selector, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok {
		expr = selector.Sel
	}
	holder := symbol.Var(info, expr)
	if holder == nil {
		return nil
	}
	if list, ok := holder.Type().Underlying().(*types.Slice); ok && isFunc(list.Elem()) || isFunc(holder.Type()) {
		return holder.Origin()
	}
	return nil
}
