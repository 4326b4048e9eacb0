package swallowederr

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// An index holds what one pass over a top-level declaration tells about its
// local variables, and about the statements that go/cfg takes apart.
type index struct {
	info   *types.Info
	locals map[*types.Var]*local
	byType map[string][]*local // the contexts and loggers, in source order

	// errorsSetBy lists the error variables of the function around it that a closure assigns.
	errorsSetBy map[*ast.FuncLit][]*local
	// deferredBy gives the function that holds "defer literal()".
	deferredBy map[ast.Node]ast.Node

	switchOf        map[*ast.CaseClause]ast.Stmt
	switchVariables map[ast.Expr]*local // by the y of "switch y := x.(type)"
	// headers are the nodes that go/cfg puts before a range loop or a select,
	// although they take effect on entering a body.
	headers map[ast.Node]bool
	hasGoto bool
}

// A local is a variable that a function declares, parameters included.
type local struct {
	*types.Var
	owner  ast.Node // the declaring function
	writes []write  // in source order
	reads  []*ast.Ident

	errorFields      []types.Object // those of its fields that are read and hold errors
	closures         []*ast.FuncLit // the owner's function literals that mention it
	passedTo         []*ast.CallExpr
	addressed        bool
	modified         bool // a field or an element of it is assigned
	writtenElsewhere bool // by a closure

	lastUser ast.Node  // the statement that holds the latest mention
	lastUse  token.Pos // past it, only a goto or a closure leads to a mention
}

// A write is one assignment to a local.
type write struct {
	statement ast.Node
	value     ast.Expr // all of f() in a, b := f(); nil for var x T
}

// indexAt returns the index of the top-level declaration that holds pos.
func (c *checker) indexAt(pos token.Pos) *index {
	decls := c.pass.FileAt(pos).Decls
	decl := decls[sort.Search(len(decls), func(i int) bool { return decls[i].End() > pos })]
	if c.indexes[decl] == nil {
		c.indexes[decl] = newIndex(c.info, decl)
	}
	return c.indexes[decl]
}

func newIndex(info *types.Info, decl ast.Decl) *index {
	x := &index{
		info: info, locals: map[*types.Var]*local{}, byType: map[string][]*local{}, headers: map[ast.Node]bool{},
		errorsSetBy: map[*ast.FuncLit][]*local{}, deferredBy: map[ast.Node]ast.Node{},
		switchOf: map[*ast.CaseClause]ast.Stmt{}, switchVariables: map[ast.Expr]*local{},
	}
	var functions []ast.Node // around the current node
	written := map[*ast.Ident]write{}
	ast.PreorderStack(decl, nil, func(node ast.Node, stack []ast.Node) bool {
		for len(functions) > 0 && functions[len(functions)-1].End() <= node.Pos() {
			functions = functions[:len(functions)-1]
		}
		switch node := node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			functions = append(functions, node)
		case *ast.Ident:
			if len(functions) > 0 {
				x.addMention(node, written[node], stack, functions)
			}
		case *ast.DeferStmt:
			x.deferredBy[node.Call.Fun] = functions[len(functions)-1]
		case *ast.TypeSwitchStmt:
			x.addTypeSwitch(node, functions[len(functions)-1])
		default:
			x.addStatement(node, written)
		}
		return true
	})
	return x
}

func (x *index) addStatement(node ast.Node, written map[*ast.Ident]write) {
	switch node := node.(type) {
	case *ast.AssignStmt, *ast.ValueSpec, *ast.RangeStmt, *ast.IncDecStmt:
		targets, values := sides(node)
		for i, target := range targets {
			if ident, ok := ast.Unparen(target).(*ast.Ident); ok {
				written[ident] = write{node, valueAt(values, i)}
			} else if l := x.local(baseOf(target)); l != nil {
				l.modified = true
			}
		}
		if loop, ok := node.(*ast.RangeStmt); ok {
			x.headers[loop.Key], x.headers[loop.Value] = true, true
		}
	case *ast.CommClause:
		x.headers[node.Comm] = true
	case *ast.SwitchStmt:
		for _, clause := range node.Body.List {
			x.switchOf[clause.(*ast.CaseClause)] = node
		}
	case *ast.BranchStmt:
		x.hasGoto = x.hasGoto || node.Tok == token.GOTO
	}
}

// addTypeSwitch makes one local of the variables that "switch e := err.(type)"
// declares, one in each clause.
func (x *index) addTypeSwitch(statement *ast.TypeSwitchStmt, owner ast.Node) {
	var shared *local
	for _, clause := range statement.Body.List {
		x.switchOf[clause.(*ast.CaseClause)] = statement
		if v, ok := x.info.Implicits[clause].(*types.Var); ok {
			if shared == nil {
				shared = &local{Var: v, owner: owner}
				x.switchVariables[statement.Assign.(*ast.AssignStmt).Lhs[0]] = shared
			}
			x.locals[v] = shared
		}
	}
}

func (x *index) addMention(ident *ast.Ident, w write, stack, functions []ast.Node) {
	innermost := functions[len(functions)-1]
	if v, ok := x.info.Defs[ident].(*types.Var); ok && !v.IsField() {
		x.locals[v] = &local{Var: v, owner: innermost}
		for _, name := range []string{contextType, logrLogger} {
			if isExactly(v.Type(), name) {
				x.byType[name] = append(x.byType[name], x.locals[v])
			}
		}
	}
	l := x.local(ident)
	if l == nil {
		return
	}
	if w.statement != nil {
		l.writes = append(l.writes, w)
	} else if x.info.Uses[ident] != nil {
		l.reads = append(l.reads, ident)
	}
	if l.owner != innermost {
		x.addCapture(l, functions[slices.Index(functions, l.owner)+1].(*ast.FuncLit), w.statement != nil)
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.CallExpr:
		l.passedTo = append(l.passedTo, parent)
	case *ast.UnaryExpr:
		l.addressed = l.addressed || parent.Op == token.AND
	case *ast.SelectorExpr:
		if field, ok := x.info.Uses[parent.Sel].(*types.Var); ok && isError(field.Type()) && !slices.Contains(l.errorFields, types.Object(field)) {
			l.errorFields = append(l.errorFields, field)
		}
	}
	l.extendLife(stack)
}

func (x *index) addCapture(l *local, closure *ast.FuncLit, writes bool) {
	if len(l.closures) == 0 || l.closures[len(l.closures)-1] != closure {
		l.closures = append(l.closures, closure)
	}
	l.writtenElsewhere = l.writtenElsewhere || writes
	if writes && l.Kind() == types.LocalVar && isError(l.Type()) {
		x.errorsSetBy[closure] = append(x.errorsSetBy[closure], l)
	}
}

// extendLife keeps l alive to the end of the outermost statement that holds a
// mention but not the declaration, so that loops need no special care.
func (l *local) extendLife(stack []ast.Node) {
	i := sort.Search(len(stack), func(i int) bool { return stack[i].Pos() > l.Pos() })
	user := stack[i-1]
	if _, inHeader := user.(*ast.ForStmt); !inHeader && i < len(stack) {
		if statement, ok := stack[i].(ast.Stmt); ok {
			user = statement
		}
	}
	if user != l.lastUser {
		l.lastUser, l.lastUse = user, max(l.lastUse, user.End())
	}
}

// local returns the local variable that expr names, or nil.
func (x *index) local(expr ast.Expr) *local { return x.locals[symbol.Var(x.info, expr)] }

// deadAt reports whether nothing can read l once control has reached pos.
func (x *index) deadAt(l *local, pos token.Pos) bool {
	if pos <= l.lastUse {
		return false
	}
	outlivesMentions := x.hasGoto || l.addressed || len(l.closures) > 0 || l.Kind() == types.ResultVar
	return !outlivesMentions || l.Parent() != nil && pos > l.Parent().End()
}

// writeBefore returns the assignment to l that comes last before pos in the source.
func (l *local) writeBefore(pos token.Pos) (write, bool) {
	i := sort.Search(len(l.writes), func(i int) bool { return l.writes[i].statement.Pos() >= pos })
	if i == 0 {
		return write{}, false
	}
	return l.writes[i-1], true
}

// definition sees through a local variable that is assigned only once.
func (c *checker) definition(expr ast.Expr) ast.Expr {
	v := symbol.Var(c.info, expr)
	if v == nil || v.Kind() != types.LocalVar {
		return ast.Unparen(expr)
	}
	if l := c.indexAt(expr.Pos()).locals[v]; l != nil && len(l.writes) == 1 && l.writes[0].value != nil && l.writes[0].value.End() <= expr.Pos() {
		return ast.Unparen(l.writes[0].value)
	}
	return ast.Unparen(expr)
}

// sides returns what a statement assigns to, and from.
func sides(statement ast.Node) (targets, values []ast.Expr) {
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		return statement.Lhs, statement.Rhs
	case *ast.ValueSpec:
		for _, name := range statement.Names {
			targets = append(targets, name)
		}
		return targets, statement.Values
	case *ast.RangeStmt:
		targets = slices.DeleteFunc([]ast.Expr{statement.Key, statement.Value}, func(e ast.Expr) bool { return e == nil })
		return targets, []ast.Expr{statement.X}
	case *ast.IncDecStmt:
		return []ast.Expr{statement.X}, []ast.Expr{statement.X}
	}
	return nil, nil
}

// valueAt returns the expression that gives the i'th target its value, or nil.
func valueAt(values []ast.Expr, i int) ast.Expr {
	if len(values) == 0 {
		return nil
	}
	return values[min(i, len(values)-1)]
}

// baseOf returns x for x.a[i].b.
func baseOf(expr ast.Expr) ast.Expr {
	for {
		switch part := ast.Unparen(expr).(type) {
		case *ast.SelectorExpr:
			expr = part.X
		case *ast.IndexExpr:
			expr = part.X
		default:
			return part
		}
	}
}
