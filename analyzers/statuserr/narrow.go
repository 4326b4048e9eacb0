package statuserr

import (
	"go/ast"
	"go/types"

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
//	_, ok := err.(apierrors.APIStatus); ok
func (f *frame) testedForStatus(p flow.Premise) *types.Var {
	source, _ := f.values.Source(p.At)
	switch test := source.Node().(type) {
	case *ast.TypeAssertExpr:
		if test.Type != nil && hasStatus(f.info.TypeOf(test.Type)) {
			return symbol.Var(f.info, test.X)
		}
	case *ast.CallExpr:
		if isStatusTest(f.info, test) {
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
