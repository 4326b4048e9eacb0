package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// maxStored is how many of the functions in one variable are followed.
const maxStored = 32

// Stored returns the functions that a value may be, going by what the package
// puts in the field, the variable or the list that it is taken from.
func (v *Values) Stored(expr inspector.Cursor) []Routine {
	expr, _ = v.Source(expr)
	if bindings := v.Of(expr); len(bindings) == 1 && bindings[0].Name.ParentEdgeKind() == edge.RangeStmt_Value {
		expr = bindings[0].Value
	}
	holder := holderOfFuncs(v.info, expr.Node().(ast.Expr))
	if holder == nil {
		return v.routinesIn(expr)
	}
	if v.stored == nil {
		v.stored = v.findStored()
	}
	return v.stored[holder]
}

// findStored returns the functions of the package that it stores in each field or variable.
func (v *Values) findStored() map[*types.Var][]Routine {
	stored := map[*types.Var][]Routine{}
	store := func(target ast.Expr, value inspector.Cursor) {
		if holder := holderOfFuncs(v.info, target); holder != nil && len(stored[holder]) < maxStored {
			stored[holder] = append(stored[holder], v.routinesIn(value)...)
		}
	}
	for c := range v.pass.Preorder((*ast.KeyValueExpr)(nil), (*ast.AssignStmt)(nil), (*ast.ValueSpec)(nil)) {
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
	return stored
}

// routinesIn returns the function that an expression is, or those that it lists.
func (v *Values) routinesIn(expr inspector.Cursor) []Routine {
	candidates := []inspector.Cursor{expr}
	if _, isList := expr.Node().(*ast.CompositeLit); isList {
		candidates = slices.Collect(expr.Children())
	}
	var routines []Routine
	for _, candidate := range candidates {
		if routine, ok := v.Routine(candidate); ok && len(routines) < maxStored {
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
	if list, ok := holder.Type().Underlying().(*types.Slice); ok && symbol.IsFunc(list.Elem()) || symbol.IsFunc(holder.Type()) {
		return holder.Origin()
	}
	return nil
}
