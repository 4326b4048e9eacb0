package statuserr

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// maxAdditions is how many of the additions to one variable are read.
const maxAdditions = 8

// writes are the places where a function changes a variable without assigning it.
type writes struct {
	// fillers holds the first call that may fill each variable:
	//
	//	json.Unmarshal(data, &variable)
	fillers map[*types.Var]inspector.Cursor
	// additions holds what gathers a result bit by bit:
	//
	//	total.Add(quantity)
	//	seen[name] = true
	//	count++
	additions map[*types.Var][]inspector.Cursor
}

func (t *tracer) writesOf(routine flow.Routine) writes {
	w, ok := t.writes[routine]
	if ok {
		return w
	}
	w = writes{map[*types.Var]inspector.Cursor{}, map[*types.Var][]inspector.Cursor{}}
	for c := range routine.Preorder((*ast.CallExpr)(nil), (*ast.AssignStmt)(nil), (*ast.IncDecStmt)(nil)) {
		if call, ok := c.Node().(*ast.CallExpr); ok && fillsArgument(t.info, call) {
			w.noteFiller(t.info, c)
		}
		if target := symbol.Var(t.info, addedTo(c.Node())); target != nil && len(w.additions[target]) < maxAdditions && t.gathers(target, c) {
			w.additions[target] = append(w.additions[target], c)
		}
	}
	t.writes[routine] = w
	return w
}

func (w writes) noteFiller(info *types.Info, call inspector.Cursor) {
	for _, arg := range call.Node().(*ast.CallExpr).Args {
		if _, isPointer := info.TypeOf(arg).(*types.Pointer); !isPointer {
			continue
		}
		if address, ok := arg.(*ast.UnaryExpr); ok {
			arg = address.X
		}
		if target := symbol.Var(info, arg); target != nil && !w.fillers[target].Valid() {
			w.fillers[target] = call
		}
	}
}

// addedTo returns the x of x.Add(value), x[key] = value and x++, or nil.
func addedTo(node ast.Node) ast.Expr {
	switch node := node.(type) {
	case *ast.CallExpr:
		if method, ok := node.Fun.(*ast.SelectorExpr); ok && words.Has(method.Sel.Name, "Add", "Sub", "Insert", "Write") {
			return method.X
		}
	case *ast.AssignStmt:
		if element, ok := node.Lhs[0].(*ast.IndexExpr); ok {
			return element.X
		}
	case *ast.IncDecStmt:
		if element, ok := node.X.(*ast.IndexExpr); ok {
			return element.X
		}
		return node.X
	}
	return nil
}

// gathers reports whether a variable holds nothing but what the function puts
// in it, unlike a client or a transaction.
func (t *tracer) gathers(variable *types.Var, at inspector.Cursor) bool {
	bindings := t.values.All(variable, at)
	if len(bindings) == 0 || variable.Kind() != types.LocalVar {
		return false
	}
	if isScalar(variable.Type()) || isCollection(variable.Type()) {
		return true
	}
	initial := bindings[0].Value
	if !initial.Valid() {
		return len(bindings) == 1
	}
	literal, ok := initial.Node().(*ast.CompositeLit)
	return ok && len(literal.Elts) == 0
}

// filler returns the call that may have filled a variable before a node.
func (f *frame) filler(variable *types.Var, at inspector.Cursor) (inspector.Cursor, bool) {
	call, ok := f.writesOf(f.routine).fillers[variable]
	return call, ok && call.Node().End() < at.Node().Pos()
}

// gatheredOrigin returns the origin of what was added to a variable before a node.
func (f *frame) gatheredOrigin(variable *types.Var, at inspector.Cursor) origin {
	for _, addition := range f.writesOf(f.routine).additions[variable] {
		if addition.Node().End() >= at.Node().Pos() {
			break
		}
		if f.operandsOrigin(addition) != fromServer || f.branchOrigin(addition) != fromServer {
			return aboutRequest
		}
	}
	return fromServer
}
