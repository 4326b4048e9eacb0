package swallowederr

import (
	"go/ast"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ast/inspector"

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

	// These take a pass over the package, which few packages need.
	exitStatuses func() *exitStatuses
	mentions     func() map[types.Object][]inspector.Cursor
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
	c.exitStatuses, c.mentions = sync.OnceValue(c.findExitStatuses), sync.OnceValue(c.findMentions)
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
