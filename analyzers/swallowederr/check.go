package swallowederr

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

// A checker runs the rule on one package.
//
// It picks out the few functions worth a closer look, lowers each to steps
// with effects (function.go, effects.go), follows every error through them
// (trace.go), and reads the verdicts off the result (logged.go, masked.go).
type checker struct {
	pass     *rule.Pass
	info     *types.Info
	options  Options
	handlers *handlers

	indexes      map[ast.Decl]*index
	functions    map[ast.Node]*function
	fates        map[received]*fate
	alwaysFails  map[*types.Func]bool
	alwaysErrors map[*types.Func]bool
}

func run(pass *rule.Pass, options Options) {
	if pass.Pkg.Name() == "testing" || pass.Imports("testing") {
		return
	}
	c := &checker{
		pass: pass, info: pass.Info, options: options, handlers: newHandlers(pass, options.Handlers),
		indexes:      map[ast.Decl]*index{},
		functions:    map[ast.Node]*function{},
		fates:        map[received]*fate{},
		alwaysFails:  map[*types.Func]bool{},
		alwaysErrors: map[*types.Func]bool{},
	}
	for _, file := range pass.Files {
		for decl := range file.Cursor().Children() {
			if !c.handlers.owns(decl.Node()) {
				c.checkDecl(decl)
			}
		}
	}
}

func (c *checker) checkDecl(decl inspector.Cursor) {
	dropped := map[*ast.CallExpr]bool{}
	for _, cursor := range c.suspects(decl) {
		f := c.function(cursor.Node())
		t := f.traceOwnErrors()
		if c.handlers.exist() {
			for _, call := range slices.Concat(t.droppedLogs(), c.droppedParameterLogs(f, cursor)) {
				dropped[call] = true
			}
		}
		c.reportMasked(t, cursor, dropped)
	}
	if len(dropped) > 0 {
		c.reportLogged(decl, dropped)
	}
}

// suspects returns the functions of a declaration that may hold a finding,
// outer ones first. It builds no flow graph for the others.
func (c *checker) suspects(decl inspector.Cursor) []inspector.Cursor {
	var suspects []inspector.Cursor
	seen := map[inspector.Cursor]bool{}
	for cursor := range decl.Preorder((*ast.CallExpr)(nil), (*ast.BinaryExpr)(nil), (*ast.CaseClause)(nil)) {
		if !c.isSuspect(cursor) {
			continue
		}
		// A closure may log an error that belongs to a function around it.
		for function := range enclosingFunctions(cursor) {
			if seen[function] {
				break
			}
			seen[function] = true
			suspects = append(suspects, function)
		}
	}
	slices.SortFunc(suspects, func(a, b inspector.Cursor) int { return int(a.Index() - b.Index()) })
	return suspects
}

func (c *checker) isSuspect(cursor inspector.Cursor) bool {
	switch node := cursor.Node().(type) {
	case *ast.CallExpr:
		return c.handlers.exist() && c.logsLoudly(node)
	case *ast.CaseClause: // switch err { case nil:
		return slices.ContainsFunc(node.List, spelledNil)
	case *ast.BinaryExpr:
		if !spelledNil(node.X) && !spelledNil(node.Y) {
			return false
		}
		tested, _ := flow.Fact{Cond: node}.NilTest(c.info)
		return tested != nil && isError(c.info.TypeOf(tested)) && !c.isPlainCheck(cursor, tested)
	}
	return false
}

func (c *checker) logsLoudly(call *ast.CallExpr) bool {
	if level, ok := c.logLevel(call); ok {
		return c.options.counts(level)
	}
	for i := range call.Args {
		if fate := c.fateOfArgument(call, i); fate != nil && fate.onlyLogged() && len(fate.dropped) > 0 {
			return true
		}
	}
	return false
}

// isPlainCheck matches what nearly every test of an error looks like:
//
//	if err != nil { return ..., err }
//	if err != nil { return ..., wrap(...) }
func (c *checker) isPlainCheck(test inspector.Cursor, tested ast.Expr) bool {
	check, ok := test.Parent().Node().(*ast.IfStmt)
	if !ok || test.Node().(*ast.BinaryExpr).Op != token.NEQ || len(check.Body.List) != 1 {
		return false
	}
	ret, ok := check.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 {
		return false
	}
	last := ret.Results[len(ret.Results)-1]
	_, isCall := last.(*ast.CallExpr)
	return isCall || symbol.Var(c.info, last) != nil && symbol.Var(c.info, last) == symbol.Var(c.info, tested)
}

func spelledNil(expr ast.Expr) bool {
	ident, ok := ast.Unparen(expr).(*ast.Ident)
	return ok && ident.Name == "nil"
}
