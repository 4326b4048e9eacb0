package statuserr

import (
	"go/ast"
	"go/token"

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
	clause, holds := d.branch, d.taken
	isDefault := clause.Node().(*ast.CaseClause).List == nil
	if stmt.Tag != nil && f.origin(around.ChildAt(edge.SwitchStmt_Tag, -1), 0) != fromServer {
		// A plugin's own Handles chooses the operations that come to it.
		return !isDefault || !symbol.IsType(f.info.TypeOf(stmt.Tag), admissionPath+".Operation")
	}
	if previous, ok := clause.PrevSibling(); ok && isDefault {
		clause, holds = previous, !holds
	}
	for value := range clause.Children() {
		if value.ParentEdgeKind() == edge.CaseClause_List && f.blamesRequest(value, holds) {
			return true
		}
	}
	return false
}
