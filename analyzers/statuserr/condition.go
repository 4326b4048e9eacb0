package statuserr

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// blamesRequest reports whether it is the request that makes cond come out as holds.
func (f *frame) blamesRequest(cond inspector.Cursor, holds bool) bool {
	premises := flow.PremisesOf(cond, holds)
	if slices.ContainsFunc(premises, f.findsAnswer) || len(premises) == 1 && f.findsExisting(premises[0]) {
		return true
	}
	return !slices.ContainsFunc(premises, f.blamesServer) && slices.ContainsFunc(premises, f.testsRequest)
}

// findsAnswer matches a look-up, by a key of the request's, that found nothing:
//
//	_, err := lister.Get(name)
//	if apierrors.IsNotFound(err) {
func (f *frame) findsAnswer(p flow.Premise) bool {
	test, ok := p.Cond.(*ast.CallExpr)
	if !ok || !p.Holds || len(test.Args) != 1 || !symbol.IsCall(f.info, test, apiErrorsPath+".IsNotFound", apiErrorsPath+".IsAlreadyExists") {
		return false
	}
	source, _ := f.values.Source(p.At.ChildAt(edge.CallExpr_Args, 0))
	return f.hasKeyOfRequest(source)
}

// findsExisting matches such a look-up that found something:
//
//	if _, err := lister.Get(name); err == nil {
func (f *frame) findsExisting(p flow.Premise) bool {
	operand, isNil, ok := p.NilOperand(f.info)
	if !ok || !isNil || !symbol.IsError(f.info.TypeOf(operand.Node().(ast.Expr))) {
		return false
	}
	source, _ := f.values.Source(operand)
	call, ok := source.Node().(*ast.CallExpr)
	return ok && looksUp(f.info, call) && f.hasKeyOfRequest(source)
}

// hasKeyOfRequest reports whether a call is given part of the request, or a key
// that was made from one.
func (f *frame) hasKeyOfRequest(call inspector.Cursor) bool {
	for _, arg := range flow.CallArgs(call) {
		if key, _ := f.values.Source(arg); isScalar(f.info.TypeOf(arg.Node().(ast.Expr))) && f.operandsOrigin(key) == fromRequest {
			return true
		}
	}
	return f.operandsOrigin(call) != fromServer
}

// blamesServer matches a failed call that is no parser, a failed type assertion,
// something that the server lacks, and a wrong answer of its back end.
func (f *frame) blamesServer(p flow.Premise) bool {
	if operand, isNil, ok := p.NilOperand(f.info); ok {
		if isNil {
			return f.isEquipment(operand)
		}
		return symbol.ImplementsError(f.info.TypeOf(operand.Node().(ast.Expr))) && f.origin(operand, 0) == fromServer
	}
	if test, ok := p.Cond.(*ast.BinaryExpr); ok && (test.Op == token.NEQ && p.Holds || test.Op == token.EQL && !p.Holds) {
		x, y := p.At.ChildAt(edge.BinaryExpr_X, -1), p.At.ChildAt(edge.BinaryExpr_Y, -1)
		return f.echoes(x, test.Y) || f.echoes(y, test.X)
	}
	source, index := f.values.Source(p.At)
	_, isAssertion := source.Node().(*ast.TypeAssertExpr)
	return isAssertion && index == 1 && !p.Holds
}

// isEquipment matches r.client, and the result of a look-up in the context.
func (f *frame) isEquipment(operand inspector.Cursor) bool {
	if f.origin(operand, 0) != fromServer {
		return false
	}
	source, _ := f.values.Source(operand)
	switch node := source.Node().(type) {
	case *ast.SelectorExpr:
		holder := symbol.Var(f.info, node.X)
		return holder != nil && holder.Kind() == types.RecvVar
	case *ast.CallExpr:
		return len(node.Args) == 1 && takesContext(f.info, node)
	}
	return false
}

// echoes reports whether answer came from a call that was given sent, so that
// the two differ only if the back end is at fault:
//
//	record, err := db.Read(ctx, name); record.Name != name
//	n, err := file.Write(data); n != len(data)
func (f *frame) echoes(answer inspector.Cursor, sent ast.Expr) bool {
	if length, ok := sent.(*ast.CallExpr); ok && symbol.IsBuiltin(f.info, length, "len") && len(length.Args) == 1 {
		sent = length.Args[0]
	}
	given := symbol.Var(f.info, sent)
	if given == nil || f.origin(answer, 0) != fromServer {
		return false
	}
	for isSelector(answer) {
		answer = answer.ChildAt(edge.SelectorExpr_X, -1)
	}
	if decoding, ok := f.filler(symbol.Var(f.info, answer.Node().(ast.Expr)), answer); ok {
		answer = decoding.ChildAt(edge.CallExpr_Args, 0)
	}
	source, _ := f.values.Source(answer)
	_, isCall := source.Node().(*ast.CallExpr)
	return isCall && flow.Mentions(f.info, source, given)
}

func isSelector(expr inspector.Cursor) bool {
	_, ok := expr.Node().(*ast.SelectorExpr)
	return ok
}

// testsRequest reports whether a premise depends on the request.
func (f *frame) testsRequest(p flow.Premise) bool {
	if x, y, ok := p.Alternatives(); ok {
		return f.blamesRequest(y, p.Holds) || f.blamesRequest(x, p.Holds)
	}
	if operand, _, ok := p.NilOperand(f.info); ok && f.isSuppliedByServer(operand) {
		return false
	}
	return f.origin(p.At, 0) != fromServer
}

// isSuppliedByServer matches the object, the options or the user as a whole.
// No request can make those nil.
func (f *frame) isSuppliedByServer(operand inspector.Cursor) bool {
	t := f.info.TypeOf(operand.Node().(ast.Expr))
	if t == nil || isSelector(operand) || f.origin(operand, 0) != fromRequest {
		return false
	}
	return types.IsInterface(t) || symbol.MethodNamed(t, "DeepCopyObject") != nil
}
