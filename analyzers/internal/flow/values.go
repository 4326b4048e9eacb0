package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

// horizon is how many statements or bindings a question looks back, which keeps
// the work on a function linear in its size.
const horizon = 48

// A Binding is a place where a local variable gets a value.
type Binding struct {
	Var  *types.Var
	Name inspector.Cursor // the identifier on the left, or the parameter's name

	// Value is the expression on the right, the operand of a range clause or the
	// assertion of a type switch. It is not valid for a parameter or a zero value.
	Value inspector.Cursor
	// Index says which result of Value the variable gets.
	Index int

	stmt inspector.Cursor
}

// Values tells where the local variables of a package get their values. It
// reads a declaration when it is first asked about it.
//
// It goes by the nesting of statements and builds no graph, so it does not see
// a value that arrives by a loop's back edge, a goto or a pointer.
type Values struct {
	pass     *rule.Pass
	info     *types.Info
	read     map[inspector.Cursor]bool
	bindings map[*types.Var][]Binding
	funcs    map[types.Object]Routine
	stored   map[*types.Var][]Routine
}

// NewValues returns an index of the pass's package, at no cost until it is used.
func NewValues(pass *rule.Pass) *Values {
	return &Values{pass: pass, info: pass.Info, read: map[inspector.Cursor]bool{}, bindings: map[*types.Var][]Binding{}}
}

// readAround indexes the top-level declaration that holds a node.
func (v *Values) readAround(at inspector.Cursor) {
	decl := TopLevel(at)
	if v.read[decl] {
		return
	}
	v.read[decl] = true
	var found []Binding
	for name := range decl.Preorder((*ast.Ident)(nil)) {
		if binding, ok := bindingAt(name); ok {
			found = append(found, binding)
		}
	}
	slices.SortStableFunc(found, func(a, b Binding) int { return cmp.Compare(a.effective(), b.effective()) })
	for _, binding := range found {
		v.add(binding)
	}
}

func bindingAt(name inspector.Cursor) (Binding, bool) {
	kind, index := name.ParentEdge()
	b := Binding{Name: name, stmt: name.Parent()}
	pair := func(values edge.Kind, count int) {
		switch {
		case count == 1:
			b.Value, b.Index = b.stmt.ChildAt(values, 0), index
		case index < count:
			b.Value = b.stmt.ChildAt(values, index)
		}
	}
	switch kind {
	case edge.AssignStmt_Lhs:
		pair(edge.AssignStmt_Rhs, len(b.stmt.Node().(*ast.AssignStmt).Rhs))
	case edge.ValueSpec_Names:
		pair(edge.ValueSpec_Values, len(b.stmt.Node().(*ast.ValueSpec).Values))
	case edge.RangeStmt_Key, edge.RangeStmt_Value:
		b.Value = b.stmt.ChildAt(edge.RangeStmt_X, -1)
		b.stmt = b.Value
	case edge.Field_Names:
	default:
		return b, false
	}
	return b, true
}

func (v *Values) add(b Binding) {
	if b.stmt.ParentEdgeKind() != edge.TypeSwitchStmt_Assign {
		if b.Var = symbol.Var(v.info, b.Name.Node().(*ast.Ident)); isLocal(b.Var) {
			v.bindings[b.Var] = append(v.bindings[b.Var], b)
		}
		return
	}
	// switch x := y.(type) declares one x for each clause.
	for _, clause := range b.stmt.Parent().Node().(*ast.TypeSwitchStmt).Body.List {
		if b.Var, _ = v.info.Implicits[clause].(*types.Var); b.Var != nil {
			v.bindings[b.Var] = append(v.bindings[b.Var], b)
		}
	}
}

func isLocal(variable *types.Var) bool {
	return variable != nil && !variable.IsField() && symbol.Name(variable) == ""
}

// effective is the position from which the variable has the value.
func (b Binding) effective() token.Pos { return b.stmt.Node().End() }

// All returns every binding of a variable that is in scope at a node, in source order.
func (v *Values) All(variable *types.Var, at inspector.Cursor) []Binding {
	if isLocal(variable) && v.bindings[variable] == nil {
		v.readAround(at)
	}
	return v.bindings[variable]
}

// Reaching returns the bindings whose value the variable may have at a node,
// latest first.
func (v *Values) Reaching(variable *types.Var, at inspector.Cursor) []Binding {
	all := v.All(variable, at)
	end := sort.Search(len(all), func(i int) bool { return all[i].effective() > at.Node().Pos() })
	var reaching []Binding
	for _, b := range slices.Backward(all[max(0, end-horizon):end]) {
		may, must := v.reaches(b, at)
		if may {
			reaching = append(reaching, b)
		}
		if must {
			break
		}
	}
	return reaching
}

// Of is Reaching for an expression. It returns nil unless that is a variable.
func (v *Values) Of(expr inspector.Cursor) []Binding {
	return v.Reaching(symbol.Var(v.info, expr.Node().(ast.Expr)), expr)
}

// Source follows an expression back through parentheses and through variables
// that have one possible value. It returns the expression that computed the
// value, and which of its results that is.
func (v *Values) Source(expr inspector.Cursor) (source inspector.Cursor, index int) {
	for range horizon {
		expr = SkipParens(expr)
		bindings := slices.DeleteFunc(v.Of(expr), Binding.isZero)
		if len(bindings) != 1 || !bindings[0].Value.Valid() || bindings[0].Value.ParentEdgeKind() == edge.RangeStmt_X {
			break
		}
		expr, index = bindings[0].Value, max(index, bindings[0].Index)
	}
	return expr, index
}

// isZero matches "var x T".
func (b Binding) isZero() bool { return !b.Value.Valid() && !b.IsParam() }

// IsParam reports whether the binding is a parameter, a receiver or a named result.
func (b Binding) IsParam() bool { return b.Name.ParentEdgeKind() == edge.Field_Names }

// reaches reports whether a binding may reach a later node, and whether it
// hides the bindings before it.
func (v *Values) reaches(b Binding, at inspector.Cursor) (may, must bool) {
	must = true
	for c := b.stmt; c.Parent().Node() != nil && !c.Contains(at); c = c.Parent() {
		switch node := c.Node().(type) {
		case *ast.BlockStmt:
			if c.ParentEdgeKind() == edge.FuncLit_Body {
				return true, false
			}
			if returns(node.List) || c.ParentEdgeKind() == edge.IfStmt_Body && c.Parent().Contains(at) {
				return false, false
			}
			must = must && v.entersIfSet(c, b.Var)
		case *ast.CaseClause:
			if returns(node.Body) || c.Parent().Contains(at) {
				return false, false
			}
			must = false
		case *ast.CommClause:
			must = false
		}
	}
	return true, must
}

// entersIfSet matches the block of
//
//	if err != nil { err = convert(err) }
//
// after which nothing but nil is left of the earlier values.
func (v *Values) entersIfSet(block inspector.Cursor, variable *types.Var) bool {
	if block.ParentEdgeKind() != edge.IfStmt_Body {
		return false
	}
	operand, isNil := Fact{ast.Unparen(block.Parent().Node().(*ast.IfStmt).Cond), true}.NilTest(v.info)
	return operand != nil && !isNil && symbol.Var(v.info, operand) == variable
}

func returns(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	_, ok := list[len(list)-1].(*ast.ReturnStmt)
	return ok
}

// Mentions reports whether a variable is declared or used inside a node.
func Mentions(info *types.Info, root inspector.Cursor, variable *types.Var) bool {
	for ident := range root.Preorder((*ast.Ident)(nil)) {
		if variable != nil && info.ObjectOf(ident.Node().(*ast.Ident)) == variable {
			return true
		}
	}
	return false
}

// TopLevel returns the declaration of the file that holds a node.
func TopLevel(c inspector.Cursor) inspector.Cursor {
	for c.ParentEdgeKind() != edge.File_Decls {
		c = c.Parent()
	}
	return c
}
