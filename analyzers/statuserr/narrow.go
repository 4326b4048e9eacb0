package statuserr

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// variableFailure describes the errors that a variable may hold at a node,
// given the tests that it has been through.
func (f *frame) variableFailure(variable *types.Var, at inspector.Cursor) *failure {
	bindings := f.values.Reaching(variable, at)
	if len(bindings) == 0 {
		return unknown
	}
	if f.isInStatusCase(variable, at, bindings[0]) {
		return someStatus
	}
	var ruledOut traits
	for _, p := range flow.Premises(f.info, at) {
		if p.Cond.Pos() < bindings[0].Name.Node().Pos() {
			break // about an earlier value
		}
		if operand, isNil := p.NilTest(f.info); isNil && operand != nil && symbol.Var(f.info, operand) == variable {
			return unknown
		}
		if f.testedForStatus(p) == variable {
			if p.Holds {
				return someStatus
			}
			ruledOut = status
		}
	}
	var all []*failure
	for _, b := range bindings {
		all = append(all, f.owner(b).bindingFailure(b))
	}
	return anyOf(all...).without(ruledOut)
}

func (f *frame) bindingFailure(b flow.Binding) *failure {
	if !b.Value.Valid() {
		return &failure{traits: f.arguments[b.Var].traits}
	}
	if f.failures[b] == nil {
		f.failures[b] = unknown
		f.failures[b] = f.failure(b.Value, b.Index)
	}
	return f.failures[b]
}

// testedForStatus returns the err of any of these, or nil:
//
//	apierrors.IsNotFound(err)
//	errors.As(err, &statusError)
//	_, ok := errors.AsType[*apierrors.StatusError](err); ok
//	_, ok := err.(apierrors.APIStatus); ok
func (f *frame) testedForStatus(p flow.Premise) *types.Var {
	if x, y, ok := p.Alternatives(); ok {
		if tested := f.provenStatus(y); p.Holds && tested != nil && tested == f.provenStatus(x) {
			return tested
		}
		return nil
	}
	source, _ := f.values.Source(p.At)
	switch test := source.Node().(type) {
	case *ast.TypeAssertExpr:
		if test.Type != nil && hasStatus(f.info.TypeOf(test.Type)) {
			return symbol.Var(f.info, test.X)
		}
	case *ast.CallExpr:
		if isStatusTest(f.info, test) || symbol.IsCall(f.info, test, "errors.AsType") && len(test.Args) == 1 && hasStatus(symbol.ResultType(f.info, test, 0)) {
			return symbol.Var(f.info, test.Args[0])
		}
		if symbol.IsCall(f.info, test, "errors.As") && len(test.Args) == 2 {
			if target, ok := f.info.TypeOf(test.Args[1]).(*types.Pointer); ok && hasStatus(target.Elem()) {
				return symbol.Var(f.info, test.Args[0])
			}
		}
	}
	return nil
}

// provenStatus returns the variable that is a status if cond is true, or nil.
func (f *frame) provenStatus(cond inspector.Cursor) *types.Var {
	for _, p := range flow.PremisesOf(cond, true) {
		if tested := f.testedForStatus(p); p.Holds && tested != nil {
			return tested
		}
	}
	return nil
}

// isInStatusCase matches a node in this clause, if the variable was last bound before it:
//
//	switch err.(type) {
//	case *apierrors.StatusError:
func (f *frame) isInStatusCase(variable *types.Var, at inspector.Cursor, latest flow.Binding) bool {
	branch, ok := f.branchAround(at)
	if !ok {
		return false
	}
	clause, ok := branch.Node().(*ast.CaseClause)
	if !ok || len(clause.List) != 1 || !hasStatus(f.info.TypeOf(clause.List[0])) || latest.Name.Node().Pos() > clause.Pos() {
		return false
	}
	stmt := branch.Parent().Parent()
	_, ok = stmt.Node().(*ast.TypeSwitchStmt)
	return ok && flow.Mentions(f.info, stmt.ChildAt(edge.TypeSwitchStmt_Assign, -1), variable)
}
