package statuserr

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// An origin says how far the client is to blame for a value.
type origin uint8

const (
	// fromServer is the server's own state, config and I/O.
	fromServer origin = iota
	// aboutRequest is the server's answer to a question about the request, such
	// as r.items[name]. What is inside the answer is the server's again.
	aboutRequest
	// fromRequest is part of the request, or computed from it alone.
	fromRequest
)

// origin returns the origin of one result of an expression.
func (f *frame) origin(expr inspector.Cursor, index int) origin {
	node := expr.Node().(ast.Expr)
	if assertion, ok := node.(*ast.TypeAssertExpr); ok && assertion.Type == nil {
		return f.origin(expr.ChildAt(edge.TypeAssertExpr_X, -1), 0) // x.(type) has no type of its own
	}
	switch t := symbol.ResultType(f.info, node, index); {
	case t == nil || isContext(t):
		return fromServer
	case symbol.ImplementsError(t):
		return aboutRequestIf(f.failure(expr, index).is(rejection))
	}
	switch node := node.(type) {
	case *ast.Ident:
		return f.variableOrigin(symbol.Var(f.info, node), expr)
	case *ast.SelectorExpr:
		whole := expr.ChildAt(edge.SelectorExpr_X, -1)
		if isCollection(f.info.TypeOf(node.X)) {
			return f.origin(whole, 0) // missing.Len() tells nothing but what is in the set
		}
		return f.partOrigin(whole)
	case *ast.IndexExpr:
		key := f.origin(expr.ChildAt(edge.IndexExpr_Index, -1), 0)
		return max(f.partOrigin(expr.ChildAt(edge.IndexExpr_X, -1)), min(key, aboutRequest))
	case *ast.TypeAssertExpr:
		if index > 0 {
			return fromServer // the server chose the type when it decoded the request
		}
		return f.origin(expr.ChildAt(edge.TypeAssertExpr_X, -1), 0)
	case *ast.CallExpr:
		return f.callOrigin(expr, index)
	case *ast.CompositeLit:
		return f.literalOrigin(expr)
	case *ast.FuncLit:
		return fromServer
	}
	return f.operandsOrigin(expr)
}

func aboutRequestIf(condition bool) origin {
	if condition {
		return aboutRequest
	}
	return fromServer
}

// literalOrigin is fromRequest only if every part is, since fields are not told apart.
func (f *frame) literalOrigin(literal inspector.Cursor) origin {
	weakest, strongest := fromRequest, fromServer
	for element := range literal.Children() {
		if element.ParentEdgeKind() != edge.CompositeLit_Elts {
			continue
		}
		if _, keyed := element.Node().(*ast.KeyValueExpr); keyed {
			element = element.ChildAt(edge.KeyValueExpr_Value, -1)
		}
		if f.info.Types[element.Node().(ast.Expr)].Value == nil {
			part := f.origin(element, 0)
			weakest, strongest = min(weakest, part), max(strongest, part)
		}
	}
	return min(strongest, max(weakest, aboutRequest))
}

// partOrigin returns the origin of a field or an element of whole.
func (f *frame) partOrigin(whole inspector.Cursor) origin {
	if f.origin(whole, 0) == fromRequest {
		return fromRequest
	}
	return f.gatheredOrigin(symbol.Var(f.info, whole.Node().(ast.Expr)), whole)
}

// operandsOrigin returns the strongest origin among the operands of an
// expression. A method's receiver is one of them.
func (f *frame) operandsOrigin(expr inspector.Cursor) origin {
	if known, ok := f.operands[expr]; ok {
		return known
	}
	f.operands[expr] = fromServer
	strongest := fromServer
	for child := range expr.Children() {
		if _, ok := child.Node().(ast.Expr); ok {
			strongest = max(strongest, f.origin(child, 0))
		}
	}
	f.operands[expr] = strongest
	return strongest
}

func (f *frame) variableOrigin(variable *types.Var, at inspector.Cursor) origin {
	strongest := fromServer
	for _, b := range f.values.Reaching(variable, at) {
		strongest = max(strongest, f.owner(b).bindingOrigin(b))
	}
	if call, ok := f.filler(variable, at); ok {
		strongest = max(strongest, f.operandsOrigin(call))
	}
	return max(strongest, f.gatheredOrigin(variable, at))
}

func (f *frame) bindingOrigin(b flow.Binding) origin {
	switch {
	case b.IsParam() && symbol.IsType(b.Var.Type(), "net/http.Request"):
		return fromRequest // in the handler that Connect returns
	case !b.Value.Valid():
		return f.arguments[b.Var].origin
	}
	if _, ok := f.origins[b]; !ok {
		f.origins[b] = fromServer
		f.origins[b] = f.recordedOrigin(b.Value, b.Index)
	}
	return f.origins[b]
}

// recordedOrigin is origin for a value that is assigned or returned, which may
// record the outcome of a test:
//
//	if c.Name == name { found = true }
//	if c.TTY { return "a terminal is not allowed" }
func (f *frame) recordedOrigin(value inspector.Cursor, index int) origin {
	own := f.origin(value, index)
	if own == fromServer && isRecord(f.info, value.Node().(ast.Expr)) {
		return f.branchOrigin(value)
	}
	return own
}

// isRecord matches a flag, a message, and a list that is begun or added to.
func isRecord(info *types.Info, expr ast.Expr) bool {
	if value := info.Types[expr].Value; value != nil {
		return isVerdict(info.TypeOf(expr)) || value.Kind() == constant.String && strings.Contains(constant.StringVal(value), " ")
	}
	if list, ok := expr.(*ast.CompositeLit); ok {
		return len(list.Elts) > 0 && isCollection(info.TypeOf(list))
	}
	return symbol.IsBuiltin(info, expr, "append")
}

// branchOrigin returns the origin of the fact that a node has run.
func (f *frame) branchOrigin(at inspector.Cursor) origin {
	branch, ok := f.branchAround(at)
	return aboutRequestIf(ok && f.branchBlamesRequest(branch, true))
}

func (f *frame) callOrigin(call inspector.Cursor, index int) origin {
	node := call.Node().(*ast.CallExpr)
	operands := f.operandsOrigin(call)
	if fun := f.info.Types[node.Fun]; fun.IsType() || fun.IsBuiltin() {
		return operands
	}
	if symbol.IsCall(f.info, node, "context.Context.Value") {
		return fromServer
	}
	if callee := f.callee(call); callee != nil {
		return callee.resultOrigin(index)
	}
	if operands == fromServer || parses(f.info, node) || !consultsServer(f.info, node) {
		return operands
	}
	if f.origin(call.ChildAt(edge.CallExpr_Fun, -1), 0) == fromRequest {
		return fromRequest // a.GetName()
	}
	return aboutRequestIf(!fetches(f.info, node, index))
}

func (f *frame) resultOrigin(index int) origin {
	if known, ok := f.results[index]; ok || index >= f.routine.Signature.Results().Len() {
		return known
	}
	f.results[index] = fromServer // for a recursive call
	strongest := fromServer
	for ret := range flow.OwnReturns(f.routine.Cursor) {
		if operand, i, ok := returnedOperand(ret, index); ok {
			strongest = max(strongest, f.recordedOrigin(operand, i))
		} else {
			strongest = max(strongest, f.variableOrigin(f.routine.Signature.Results().At(index), ret))
		}
	}
	f.results[index] = strongest
	return strongest
}
