package swallowederr

import (
	"go/ast"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rewrite"
)

// A fixer replaces the log calls of one declaration by handler calls.
type fixer struct {
	*checker
	// reported counts each variable's reads inside reported calls, any of which a fix may remove.
	reported map[*local]int
}

func (c *checker) newFixer(dropped map[*ast.CallExpr]bool) *fixer {
	x := &fixer{checker: c, reported: map[*local]int{}}
	for call := range dropped {
		for _, l := range c.localsIn(call) {
			x.reported[l]++
		}
	}
	return x
}

// localsIn returns the local variables that a node mentions, once per mention.
func (c *checker) localsIn(root ast.Node) []*local {
	var locals []*local
	index := c.indexAt(root.Pos())
	for node := range ast.Preorder(root) {
		if ident, ok := node.(*ast.Ident); ok && index.local(ident) != nil {
			locals = append(locals, index.local(ident))
		}
	}
	return locals
}

// fix returns nil where no form of the handler can take the call's place.
func (x *fixer) fix(cursor inspector.Cursor, in scope) *rewrite.Fix {
	call := cursor.Node().(*ast.CallExpr)
	if _, isStatement := cursor.Parent().Node().(*ast.ExprStmt); !isStatement {
		return nil
	}
	for _, f := range x.formsFor(call, in) {
		if fix, ok := x.replace(call, f, in); ok {
			return fix
		}
	}
	return nil
}

// formsFor returns the forms to try. The one that takes a logger comes first
// where the call's logger may hold more than the context's does.
func (x *fixer) formsFor(call *ast.CallExpr, in scope) []form {
	best, receiver := x.handlers.best(in), x.logrReceiver(call)
	i := slices.IndexFunc(x.handlers.forms(), func(f form) bool { return f.lead == leadLogger })
	if i < 0 || receiver == nil {
		return []form{best}
	}
	withLogger := x.handlers.forms()[i]
	// logger := klog.FromContext(ctx)
	if from := asCall(x.definition(receiver)); from != nil && len(from.Args) == 1 && receiverOf(x.info, from) == nil &&
		types.ExprString(from.Args[0]) == in.context {
		return []form{best, withLogger}
	}
	return []form{withLogger}
}

func (x *fixer) replace(call *ast.CallExpr, f form, in scope) (*rewrite.Fix, bool) {
	first, keepsLogger := in.argument(f.lead), f.lead == leadLogger && x.logrReceiver(call) != nil
	fix, ok := x.pass.NewFix(call.Pos(), "Pass the error to "+f.name)
	if !ok || !f.callable || f.lead != leadNothing && first == "" {
		return nil, false
	}
	w := &writer{checker: x.checker, fix: fix, call: call}
	handler := w.qualify(f)
	if keepsLogger {
		first = w.source(x.logrReceiver(call))
	}
	if first != "" {
		first += ", "
	}
	if f.structured && x.takesSameArguments(call, keepsLogger) {
		w.rename(handler, first)
	} else if e, parsed := x.parseEntry(call, keepsLogger); parsed && !x.hasComment(call) {
		fix.Replace(call.Pos(), call.End(), handler+"("+first+w.arguments(e, f)+")")
	} else {
		return nil, false
	}
	return fix, !w.failed && x.leavesAllUsed(call, w.kept)
}

// takesSameArguments matches (err, message, keysAndValues...) on a logger that
// adds no pairs which would be lost.
func (x *fixer) takesSameArguments(call *ast.CallExpr, keepsLogger bool) bool {
	if !symbol.IsCall(x.info, call, "k8s.io/klog/v2.ErrorS", logrLogger+".Error") || len(call.Args) < 2 || !isError(x.info.TypeOf(call.Args[0])) {
		return false
	}
	var added entry
	return !x.hasComment(call.Fun) && (keepsLogger || x.parseChain(&added, receiverOf(x.info, call)) && len(added.pairs) == 0)
}

func (x *fixer) hasComment(part ast.Node) bool {
	comments := x.pass.FileAt(part.Pos()).Comments
	i := sort.Search(len(comments), func(i int) bool { return comments[i].End() > part.Pos() })
	return i < len(comments) && comments[i].Pos() < part.End()
}

// leavesAllUsed reports whether every variable that the fix stops reading is read
// where no other fix can reach.
func (x *fixer) leavesAllUsed(call *ast.CallExpr, kept []ast.Expr) bool {
	stillRead := map[*local]bool{}
	for _, expr := range kept {
		for _, l := range x.localsIn(expr) {
			stillRead[l] = true
		}
	}
	return !slices.ContainsFunc(x.localsIn(call), func(l *local) bool {
		return l.Kind() == types.LocalVar && !stillRead[l] && len(l.reads) <= x.reported[l]
	})
}
