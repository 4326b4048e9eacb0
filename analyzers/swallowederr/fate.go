package swallowederr

import (
	"go/ast"
	"go/types"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// received names a value that a function gets from outside: a parameter, or a
// variable that it captures.
type received struct {
	function ast.Node
	local    *local
}

// A fate is what a function does with a value that it receives.
type fate struct {
	kept     bool // on some path it is handed on, or answered with a visible failure
	returned bool
	logged   bool            // at any level
	dropped  []*ast.CallExpr // the loud log calls in which it ends
}

func (f *fate) handles() bool { return f.kept || f.returned }

// onlyLogged reports whether the function is a logger as far as this value goes.
func (f *fate) onlyLogged() bool { return f.logged && !f.handles() }

// asLogs returns the log calls as the function that holds a closure sees them.
func (f *fate) asLogs() []logUse {
	var uses []logUse
	for _, call := range f.dropped {
		uses = append(uses, logUse{call: call, loud: true})
	}
	if f.logged && len(uses) == 0 {
		return []logUse{{loud: false}}
	}
	return uses
}

func (c *checker) fateOf(r received) *fate {
	if known := c.fates[r]; known != nil {
		return known
	}
	c.fates[r] = &fate{kept: true} // for recursion
	f := c.function(r.function)
	if !f.isReady() {
		return c.fates[r]
	}
	t := f.traceReceived(r.local)
	found := &fate{dropped: t.droppedLogs()}
	for _, v := range t.visits {
		_, returns := v.step.node.(*ast.ReturnStmt)
		answered := v.fails && v.state.phase != movedOn
		found.kept = found.kept || v.kept || answered && (!returns || v.step.fails)
		found.returned = found.returned || v.returned || answered && v.state.phase == reacting
		found.logged = found.logged || len(v.logs) > 0
	}
	c.fates[r] = found
	return found
}

// fateOfArgument returns what a callee in this package does with its i'th
// argument, or nil if the callee is elsewhere or that parameter is no error.
func (c *checker) fateOfArgument(call *ast.CallExpr, i int) *fate {
	if !isError(c.info.TypeOf(call.Args[i])) {
		return nil
	}
	callee := c.codeOf(call)
	if callee == nil || c.handlers.matches(call) {
		return nil
	}
	signature := signatureOf(c.info, callee)
	isMethodExpression := signature.Recv() != nil && receiverOf(c.info, call) == nil
	if isMethodExpression || i >= signature.Params().Len() {
		return nil
	}
	return c.fateOfParameter(callee, signature.Params().At(i))
}

// codeOf returns the declaration or literal of this package that a call runs, or nil.
func (c *checker) codeOf(call *ast.CallExpr) ast.Node {
	if decl, ok := c.pass.FuncDecl(symbol.Callee(c.info, call)); ok {
		return decl
	}
	if literal, ok := c.definition(call.Fun).(*ast.FuncLit); ok {
		return literal
	}
	return nil
}

func (c *checker) fateOfParameter(function ast.Node, parameter *types.Var) *fate {
	l := c.indexAt(function.Pos()).locals[parameter]
	if l == nil || len(l.reads) == 0 || !isError(parameter.Type()) {
		return nil
	}
	return c.fateOf(received{function, l})
}
