package swallowederr

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// suspects returns the functions of a declaration that may hold a finding,
// outer ones first. The others never get a flow graph.
func (c *checker) suspects(decl inspector.Cursor) []inspector.Cursor {
	suspects := map[inspector.Cursor]bool{}
	if c.handlers.exist() {
		c.addLogging(suspects, decl)
	}
	for check := range decl.Preorder((*ast.IfStmt)(nil), (*ast.ForStmt)(nil), (*ast.CaseClause)(nil)) {
		if !c.mayMask(check.Node()) {
			continue
		}
		if function := enclosingFunction(check); hasResult(signatureOf(c.info, function.Node()), isError) {
			suspects[function] = true
		}
	}
	return slices.SortedFunc(maps.Keys(suspects), func(a, b inspector.Cursor) int { return int(a.Index() - b.Index()) })
}

// addLogging adds all functions around a loud log call, since a closure may log
// an error that belongs to one of them.
func (c *checker) addLogging(suspects map[inspector.Cursor]bool, decl inspector.Cursor) {
	for call := range decl.Preorder((*ast.CallExpr)(nil)) {
		if !c.logsLoudly(call.Node().(*ast.CallExpr)) {
			continue
		}
		for function := range enclosingFunctions(call) {
			if suspects[function] {
				break
			}
			suspects[function] = true
		}
	}
}

func (c *checker) logsLoudly(call *ast.CallExpr) bool {
	if level, ok := c.logLevel(call); ok {
		return c.options.counts(level)
	}
	if callee := named(c.info, call.Fun); callee != nil && callee.Pkg() != c.pass.Pkg {
		return false
	}
	for i := range call.Args {
		if fate := c.fateOfArgument(call, i); fate != nil && fate.onlyLogged() && len(fate.dropped) > 0 {
			return true
		}
	}
	return false
}

// mayMask reports whether a check has an arm that only an error leads to, and
// that may end in a return of nil.
func (c *checker) mayMask(check ast.Node) bool {
	switch check := check.(type) {
	case *ast.IfStmt:
		if failed := c.failedIf(check.Cond, true); failed != nil {
			return check.Else != nil && finalReturn(check.Body.List) == nil || c.mayLeaveWithout(check.Body, failed)
		}
		return c.failedIf(check.Cond, false) != nil
	case *ast.ForStmt:
		return check.Cond != nil && c.testsError(check.Cond)
	case *ast.CaseClause:
		return slices.ContainsFunc(check.List, func(e ast.Expr) bool { return flow.IsNil(c.info, e) || c.testsError(e) })
	}
	return false
}

func (c *checker) testsError(condition ast.Expr) bool {
	return c.failedIf(condition, true) != nil || c.failedIf(condition, false) != nil
}

// failedIf returns an error that is not nil if the condition has the given value, or nil.
func (c *checker) failedIf(condition ast.Expr, holds bool) ast.Expr {
	for _, implied := range flow.Implied(condition, holds) {
		if tested, isNil := implied.NilTest(c.info); tested != nil && !isNil && isError(c.info.TypeOf(tested)) {
			return tested
		}
	}
	return nil
}

// mayLeaveWithout is false for nearly every branch on an error: those whose only
// ways out are "return ..., err" and "return ..., wrap(...)".
func (c *checker) mayLeaveWithout(body *ast.BlockStmt, failed ast.Expr) bool {
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.BranchStmt:
			if node.Tok != token.CONTINUE {
				return true
			}
		case *ast.ReturnStmt:
			if len(node.Results) == 0 {
				return true
			}
			last := unwrapped(c.info, node.Results[len(node.Results)-1])
			same := symbol.Var(c.info, last) != nil && symbol.Var(c.info, last) == symbol.Var(c.info, failed)
			if !same && (asCall(last) == nil || !isError(c.info.TypeOf(last))) {
				return true
			}
		}
	}
	return false
}
