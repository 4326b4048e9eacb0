package swallowederr

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
	"github.com/apilint/apilint/internal/rule"
)

// droppedLogs returns the loud log calls in which an error ends: no path through
// the call handles it, and some path neither expected it nor fails visibly.
func (t *trace) droppedLogs() []*ast.CallExpr {
	if !slices.ContainsFunc(t.visits, func(v *visit) bool { return len(v.logs) > 0 }) {
		return nil
	}
	handledBefore, handledAfter := t.following((*visit).handles), t.leadingTo((*visit).handles)
	// A path on which a test comes to expect the error, even after the log, does not count.
	carriesOn := t.flood(func(v *visit) bool { return v.carriesOn }, func(v *visit) []*visit {
		if v.state.expected {
			return nil
		}
		return v.prev
	})

	var dropped []*ast.CallExpr
	handled, listed := map[*ast.CallExpr]bool{}, map[*ast.CallExpr]bool{}
	for _, v := range t.visits {
		for _, use := range v.logs {
			handled[use.call] = handled[use.call] || handledBefore[v] || handledAfter[v]
			if use.loud && !v.state.expected && carriesOn[v] && !listed[use.call] {
				listed[use.call] = true
				dropped = append(dropped, use.call)
			}
		}
	}
	return slices.DeleteFunc(dropped, func(call *ast.CallExpr) bool { return handled[call] })
}

// droppedParameterLogs returns the log calls that drop a parameter of a function
// which is more than a logger. A logger's callers answer for it.
func (c *checker) droppedParameterLogs(f *function, cursor inspector.Cursor) []*ast.CallExpr {
	var dropped []*ast.CallExpr
	for parameter := range f.signature.Params().Variables() {
		fate := c.fateOfParameter(f.node, parameter)
		if fate != nil && len(fate.dropped) > 0 && (!fate.onlyLogged() || c.isVisitor(cursor)) {
			dropped = append(dropped, fate.dropped...)
		}
	}
	return dropped
}

func (c *checker) reportLogged(decl inspector.Cursor, dropped map[*ast.CallExpr]bool) {
	fixer := c.newFixer(dropped)
	for cursor := range decl.Preorder((*ast.CallExpr)(nil)) {
		call := cursor.Node().(*ast.CallExpr)
		if !dropped[call] {
			continue
		}
		scope := c.scopeAt(call)
		advice := "pass it to " + c.handlers.best(scope).spell(c.pass, c.pass.FileAt(call.Pos()), scope)
		if wayOut := c.wayOut(cursor); wayOut != "" {
			advice = wayOut + ", or " + advice
		}
		name := c.pass.SymbolAt(call.Pos())
		c.pass.Report(rule.Finding{
			Kind: kindLogged, Pos: call.Pos(), End: call.End(), Symbol: name,
			Message: fmt.Sprintf("%s only logs %s%s: %s", name, c.describeLogged(call), c.describeWrapper(call), advice),
			Detail:  rule.Code(call),
			Fix:     fixer.fix(cursor, scope),
		})
	}
}

// describeLogged names the error that a log call takes.
func (c *checker) describeLogged(call *ast.CallExpr) string {
	for node := range ast.Preorder(call) {
		ident, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		if v, ok := c.info.Uses[ident].(*types.Var); ok && v.Kind() != types.PackageVar && !v.IsField() && holdsErrors(v.Type()) {
			return describeVariable(ident.Name)
		}
	}
	return "an error"
}

// describeVariable says that a variable holds an error, unless its name does.
func describeVariable(name string) string {
	if words.Has(name, "err", "errs") {
		return name
	}
	return "the error in " + name
}

func (c *checker) describeWrapper(call *ast.CallExpr) string {
	if _, direct := c.logLevel(call); !direct && named(c.info, call.Fun) != nil {
		return " (through " + named(c.info, call.Fun).Name() + ")"
	}
	return ""
}

// wayOut returns the advice for passing the error up from a log call, or "" if the
// function has no means to, or a loop is meant to go on.
func (c *checker) wayOut(call inspector.Cursor) string {
	leaves := false
	for outer := range call.Enclosing() {
		switch node := outer.Node().(type) {
		case *ast.BlockStmt:
			leaves = leaves || finalReturn(node.List) != nil
		case *ast.CaseClause:
			leaves = leaves || finalReturn(node.Body) != nil
		case *ast.CommClause:
			leaves = leaves || finalReturn(node.Body) != nil
		case *ast.ForStmt, *ast.RangeStmt:
			if !leaves {
				return ""
			}
		case *ast.FuncDecl, *ast.FuncLit:
			return c.wayOutOf(outer)
		}
	}
	return ""
}

func (c *checker) wayOutOf(function inspector.Cursor) string {
	if decl, ok := function.Node().(*ast.FuncDecl); ok && c.pass.Pkg.Name() == "main" && rule.FuncSymbol(decl) == "main" {
		return "exit with a status other than 0"
	}
	if hasResult(signatureOf(c.info, function.Node()), symbol.IsError) && !c.isVisitor(function) {
		return "return it"
	}
	return ""
}
