package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// A Premise is a fact that was established on every path to some node. The
// variables in it may have been assigned since.
type Premise struct {
	Fact
	At inspector.Cursor // of Cond
}

// NilOperand is [Fact.NilTest] for a cursor.
func (p Premise) NilOperand(info *types.Info) (operand inspector.Cursor, isNil, ok bool) {
	expr, isNil := p.NilTest(info)
	if expr == nil {
		return operand, false, false
	}
	operand, ok = p.At.FindNode(expr)
	return operand, isNil, ok
}

// Alternatives splits a premise of which only one side need be true, such as an
// a || b that holds. Each side has the premise's value if it is the reason.
func (p Premise) Alternatives() (x, y inspector.Cursor, ok bool) {
	if either, ok := p.Cond.(*ast.BinaryExpr); ok && (either.Op == token.LAND || either.Op == token.LOR) {
		return p.At.ChildAt(edge.BinaryExpr_X, -1), p.At.ChildAt(edge.BinaryExpr_Y, -1), true
	}
	return x, y, false
}

// Outcome reads a premise as the success or failure of a call or an assertion,
// and returns that. Success is any of ok, err == nil and result != nil.
func (v *Values) Outcome(p Premise) (source inspector.Cursor, succeeded bool) {
	tested, succeeded := p.At, p.Holds
	if operand, isNil, ok := p.NilOperand(v.info); ok {
		tested, succeeded = operand, isNil == symbol.ImplementsError(v.info.TypeOf(operand.Node().(ast.Expr)))
	}
	source, _ = v.Source(tested)
	return source, succeeded
}

// Premises returns what the nesting of statements tells about a node, nearest
// first: the conditions of the branches around it, of the early exits before it
// and of the && and || to its left.
func Premises(info *types.Info, at inspector.Cursor) []Premise {
	var premises []Premise
	steps := 0
	for c := at; c.Parent().Node() != nil && steps < horizon; c = c.Parent() {
		premises = append(premises, Entering(c)...)
		steps++
		if _, isStmt := c.Node().(ast.Stmt); !isStmt || c.ParentEdgeIndex() < 0 {
			continue
		}
		for prev, ok := c.PrevSibling(); ok && steps < horizon; prev, ok = prev.PrevSibling() {
			premises = append(premises, Passing(info, prev)...)
			steps++
		}
	}
	return premises
}

// Entering returns what holds because control has entered a node: a branch of
// an if, a clause of a switch with no tag, or the right operand of && or ||.
func Entering(c inspector.Cursor) []Premise {
	switch kind := c.ParentEdgeKind(); kind {
	case edge.IfStmt_Body, edge.IfStmt_Else:
		return PremisesOf(c.Parent().ChildAt(edge.IfStmt_Cond, -1), kind == edge.IfStmt_Body)
	case edge.BinaryExpr_Y:
		if op := c.Parent().Node().(*ast.BinaryExpr).Op; op == token.LAND || op == token.LOR {
			return PremisesOf(c.Parent().ChildAt(edge.BinaryExpr_X, -1), op == token.LAND)
		}
	case edge.CaseClause_Body:
		clause := c.Parent()
		if stmt, ok := clause.Parent().Parent().Node().(*ast.SwitchStmt); ok && stmt.Tag == nil && len(clause.Node().(*ast.CaseClause).List) == 1 {
			return PremisesOf(clause.ChildAt(edge.CaseClause_List, 0), true)
		}
	}
	return nil
}

// Passing returns what holds because control has got past a node:
//
//	if !ok { return }   =>  ok
//	case err != nil:    =>  err == nil, in the later clauses
func Passing(info *types.Info, c inspector.Cursor) []Premise {
	switch node := c.Node().(type) {
	case *ast.IfStmt:
		if Leaves(info, node.Body) {
			return PremisesOf(c.ChildAt(edge.IfStmt_Cond, -1), false)
		}
		if otherwise, ok := node.Else.(*ast.BlockStmt); ok && Leaves(info, otherwise) {
			return PremisesOf(c.ChildAt(edge.IfStmt_Cond, -1), true)
		}
	case *ast.CaseClause:
		if stmt, ok := c.Parent().Parent().Node().(*ast.SwitchStmt); ok && stmt.Tag == nil && len(node.List) == 1 {
			return PremisesOf(c.ChildAt(edge.CaseClause_List, 0), false)
		}
	}
	return nil
}

// Leaves reports whether a block ends in a jump, a return or the end of the program.
func Leaves(info *types.Info, block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch last := block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.ExprStmt:
		call, ok := last.X.(*ast.CallExpr)
		return ok && EndsProgram(info, call)
	}
	return false
}

// PremisesOf is [Implied] for a cursor.
func PremisesOf(cond inspector.Cursor, holds bool) []Premise {
	facts := Implied(cond.Node().(ast.Expr), holds)
	premises := make([]Premise, 0, len(facts))
	// The facts are in source order, so one walk finds them all.
	cond.Inspect(nil, func(c inspector.Cursor) bool {
		if next := len(premises); next < len(facts) && c.Node() == facts[next].Cond {
			premises = append(premises, Premise{facts[next], c})
			return false
		}
		return true
	})
	return premises
}
