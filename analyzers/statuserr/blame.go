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

// maxLookBack is how many statements before an error are searched for its reason.
const maxLookBack = 8

// rejectsAt reports whether control comes to a node because of the request.
// Only the nearest decision counts: the ones around it merely led there.
func (f *frame) rejectsAt(at inspector.Cursor) bool {
	if branch, ok := f.branchAround(at); ok {
		return f.branchBlamesRequest(branch, true)
	}
	if success, ok := f.successBefore(at); ok {
		branch, ok := f.branchAround(success)
		return ok && f.branchBlamesRequest(branch, false)
	}
	return f.rejecting
}

// branchAround returns the innermost arm of an if, or clause of a switch or a
// select, that holds a node.
func (f *frame) branchAround(at inspector.Cursor) (inspector.Cursor, bool) {
	for c := at; c != f.routine.Cursor && c.Parent().Node() != nil; c = c.Parent() {
		switch c.ParentEdgeKind() {
		case edge.IfStmt_Body, edge.IfStmt_Else:
			return c, true
		case edge.CaseClause_Body, edge.CommClause_Body:
			return c.Parent(), true
		}
	}
	return inspector.Cursor{}, false
}

// successBefore finds the way out that control has missed when it falls
// through to a node:
//
//	for _, allowed := range registries {
//		if image == allowed { return nil }
//	}
//	return errors.New("registry not allowed")
func (f *frame) successBefore(at inspector.Cursor) (inspector.Cursor, bool) {
	for at.ParentEdgeKind() != edge.BlockStmt_List {
		if at = at.Parent(); at.Node() == nil {
			return at, false
		}
	}
	for range maxLookBack {
		var ok bool
		if at, ok = at.PrevSibling(); !ok {
			break
		}
		var last inspector.Cursor
		for exit := range at.Preorder((*ast.ReturnStmt)(nil), (*ast.BranchStmt)(nil)) {
			if f.succeeds(exit.Node()) {
				last = exit
			}
		}
		if last.Valid() {
			return last, true
		}
	}
	return inspector.Cursor{}, false
}

// succeeds matches "continue", "return obj, nil" and "return next.Get(name)".
func (f *frame) succeeds(exit ast.Node) bool {
	ret, ok := exit.(*ast.ReturnStmt)
	if !ok {
		return exit.(*ast.BranchStmt).Tok == token.CONTINUE
	}
	if len(ret.Results) == 0 {
		return false
	}
	last := ast.Unparen(ret.Results[len(ret.Results)-1])
	call, ok := last.(*ast.CallExpr)
	if !ok {
		return flow.IsNil(f.info, last)
	}
	return !symbol.BuildsPlainError(f.info, call) && !hasStatus(f.info.TypeOf(call)) &&
		!symbol.IsCall(f.info, call, admissionPath+".NewForbidden", admissionPath+".NewNotFound")
}

// branchBlamesRequest reports whether the request is why a branch was taken, or was not.
func (f *frame) branchBlamesRequest(branch inspector.Cursor, taken bool) bool {
	key := decision{branch, taken}
	if _, ok := f.decisions[key]; !ok {
		f.decisions[key] = false
		f.decisions[key] = f.judge(key)
	}
	return f.decisions[key]
}

type decision struct {
	branch inspector.Cursor
	taken  bool
}

func (f *frame) judge(d decision) bool {
	switch kind := d.branch.ParentEdgeKind(); kind {
	case edge.IfStmt_Body, edge.IfStmt_Else:
		return f.blamesRequest(d.branch.Parent().ChildAt(edge.IfStmt_Cond, -1), (kind == edge.IfStmt_Body) == d.taken)
	}
	around := d.branch.Parent().Parent()
	stmt, ok := around.Node().(*ast.SwitchStmt)
	if !ok {
		return false // a type switch or a select
	}
	if stmt.Tag != nil && f.origin(around.ChildAt(edge.SwitchStmt_Tag, -1), 0) != fromServer {
		return true
	}
	clause, holds := d.branch, d.taken
	if previous, ok := clause.PrevSibling(); ok && clause.Node().(*ast.CaseClause).List == nil {
		clause, holds = previous, !holds // default
	}
	for value := range clause.Children() {
		if value.ParentEdgeKind() == edge.CaseClause_List && f.blamesRequest(value, holds) {
			return true
		}
	}
	return false
}

// blamesRequest reports whether it is the request that makes cond come out as holds.
func (f *frame) blamesRequest(cond inspector.Cursor, holds bool) bool {
	premises := flow.PremisesOf(cond, holds)
	if slices.ContainsFunc(premises, f.findsAnswer) {
		return true
	}
	return !slices.ContainsFunc(premises, f.blamesServer) && f.testsRequest(cond)
}

// findsAnswer matches a look-up, by a key of the request's, that found nothing:
//
//	_, err := lister.Get(name)
//	if apierrors.IsNotFound(err) {
func (f *frame) findsAnswer(p flow.Premise) bool {
	test, ok := p.Cond.(*ast.CallExpr)
	if !ok || !p.Holds || !isStatusTest(f.info, test) {
		return false
	}
	source, _ := f.values.Source(p.At.ChildAt(edge.CallExpr_Args, 0))
	return symbol.IsCall(f.info, test, apiErrorsPath+".IsNotFound", apiErrorsPath+".IsAlreadyExists") && f.operandsOrigin(source) != fromServer
}

// blamesServer matches a failed call that is no parser, and a failed type assertion.
func (f *frame) blamesServer(p flow.Premise) bool {
	if operand, isNil, ok := f.nilTest(p); ok {
		return !isNil && symbol.ImplementsError(f.info.TypeOf(operand.Node().(ast.Expr))) && f.origin(operand, 0) == fromServer
	}
	source, index := f.values.Source(p.At)
	_, isAssertion := source.Node().(*ast.TypeAssertExpr)
	return isAssertion && index == 1 && !p.Holds
}

// testsRequest reports whether any part of a condition depends on the request.
func (f *frame) testsRequest(cond inspector.Cursor) bool {
	cond = flow.SkipParens(cond)
	switch node := cond.Node().(type) {
	case *ast.UnaryExpr:
		return f.testsRequest(cond.ChildAt(edge.UnaryExpr_X, -1))
	case *ast.BinaryExpr:
		if node.Op == token.LAND || node.Op == token.LOR {
			return f.testsRequest(cond.ChildAt(edge.BinaryExpr_Y, -1)) || f.testsRequest(cond.ChildAt(edge.BinaryExpr_X, -1))
		}
		if operand, _, ok := f.nilTest(flow.Premise{Fact: flow.Fact{Cond: node}, At: cond}); ok && f.isSuppliedByServer(operand) {
			return false
		}
	}
	return f.origin(cond, 0) != fromServer
}

// isSuppliedByServer matches the object, the options or the user as a whole.
// No request can make those nil.
func (f *frame) isSuppliedByServer(operand inspector.Cursor) bool {
	expr := operand.Node().(ast.Expr)
	t := f.info.TypeOf(expr)
	if _, isField := expr.(*ast.SelectorExpr); isField || t == nil || f.origin(operand, 0) != fromRequest {
		return false
	}
	return types.IsInterface(t) || symbol.MethodNamed(t, "DeepCopyObject") != nil
}

// nilTest is [flow.Fact.NilTest] for a cursor.
func (f *frame) nilTest(p flow.Premise) (operand inspector.Cursor, isNil, ok bool) {
	expr, isNil := p.NilTest(f.info)
	if expr == nil {
		return operand, false, false
	}
	operand, ok = p.At.FindNode(expr)
	return operand, isNil, ok
}
