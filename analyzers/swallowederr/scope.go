package swallowederr

import (
	"go/ast"
	"go/types"
	"slices"
	"sort"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

const contextType = "context.Context"

// A scope is what the code at a log call could pass to a handler, as source text.
type scope struct {
	context, logger string
}

func (s scope) argument(l lead) string {
	switch l {
	case leadContext:
		return s.context
	case leadLogger:
		return s.logger
	}
	return ""
}

func (c *checker) scopeAt(call *ast.CallExpr) scope {
	x := c.indexAt(call.Pos())
	found := scope{context: x.visible(contextType, call), logger: x.visible(logrLogger, call)}
	if receiver := c.logrReceiver(call); receiver != nil {
		found.logger = types.ExprString(receiver)
	}
	return found
}

// logrReceiver returns the logger in logger.Error(...), if it is a logr.Logger as it stands.
func (c *checker) logrReceiver(call *ast.CallExpr) ast.Expr {
	if receiver := receiverOf(c.info, call); receiver != nil && isExactly(c.info.TypeOf(receiver), logrLogger) {
		return receiver
	}
	return nil
}

// visible returns the name of the latest local variable of a type that is in scope
// at a node and has been given a value, or "".
func (x *index) visible(typeName string, at ast.Node) string {
	candidates := x.byType[typeName]
	candidates = candidates[:sort.Search(len(candidates), func(i int) bool { return candidates[i].Pos() >= at.Pos() })]
	for _, l := range slices.Backward(candidates[max(0, len(candidates)-maxCandidates):]) {
		if l.Parent() == nil || !l.Parent().Contains(at.Pos()) {
			continue
		}
		last, written := l.writeBefore(at.Pos())
		_, object := l.Parent().Innermost(at.Pos()).LookupParent(l.Name(), at.Pos())
		if object == l.Var && (!written || last.value != nil) {
			return l.Name()
		}
	}
	return ""
}

// maxCandidates keeps the search for a variable short in a huge function.
const maxCandidates = 64

// isExactly is like [symbol.IsType], but false for a pointer.
func isExactly(t types.Type, name string) bool {
	_, isNamed := types.Unalias(t).(*types.Named)
	return isNamed && symbol.IsType(t, name)
}
