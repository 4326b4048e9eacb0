package flow

import (
	"go/ast"
	"go/types"
	"iter"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// A Routine is a function declaration with a body, or a function literal.
type Routine struct {
	inspector.Cursor
	Signature *types.Signature
}

// Declared returns the declaration of a function or method of this package, or
// the literal that initialises one of its package-level variables.
func (v *Values) Declared(object types.Object) (Routine, bool) {
	if object == nil || object.Pkg() != v.pass.Pkg {
		return Routine{}, false
	}
	if fn, ok := object.(*types.Func); ok {
		object = fn.Origin()
	}
	if v.funcs == nil {
		v.funcs = map[types.Object]Routine{}
		for _, file := range v.pass.AllFiles {
			file.Cursor().Inspect([]ast.Node{(*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)}, v.indexFunc)
		}
	}
	routine, ok := v.funcs[object]
	return routine, ok
}

func (v *Values) indexFunc(c inspector.Cursor) (descend bool) {
	var name, typed ast.Expr
	switch fn := c.Node().(type) {
	case *ast.FuncDecl:
		if fn.Body != nil {
			name, typed = fn.Name, fn.Name
		}
	case *ast.FuncLit:
		name, _ = Receiving(c, 0)
		typed = fn
	}
	if ident, ok := name.(*ast.Ident); ok {
		if signature, ok := v.info.TypeOf(typed).(*types.Signature); ok {
			v.funcs[v.info.Defs[ident]] = Routine{c, signature}
		}
	}
	return false
}

// Routine returns the code of this package that a function value stands for: a
// literal, a function, a method value, or a variable that holds one.
func (v *Values) Routine(expr inspector.Cursor) (Routine, bool) {
	source, _ := v.Source(expr)
	if literal, ok := source.Node().(*ast.FuncLit); ok {
		signature, ok := v.info.TypeOf(literal).(*types.Signature)
		return Routine{source, signature}, ok
	}
	routine, ok := v.Declared(typeutil.Callee(v.info, &ast.CallExpr{Fun: source.Node().(ast.Expr)}))
	selector, _ := source.Node().(*ast.SelectorExpr)
	if selection := v.info.Selections[selector]; ok && selection != nil && selection.Kind() == types.MethodExpr {
		// T.Method takes its receiver as the first argument.
		routine.Signature, ok = v.info.TypeOf(selector).(*types.Signature)
	}
	return routine, ok
}

// Called returns the code of this package that a call runs.
func (v *Values) Called(call inspector.Cursor) (Routine, bool) {
	return v.Routine(call.ChildAt(edge.CallExpr_Fun, -1))
}

// OwnReturns visits the return statements in a node, but for those of the
// function literals inside it.
func OwnReturns(root inspector.Cursor) iter.Seq[inspector.Cursor] {
	return func(yield func(inspector.Cursor) bool) {
		more := true
		root.Inspect([]ast.Node{(*ast.FuncLit)(nil), (*ast.ReturnStmt)(nil)}, func(c inspector.Cursor) bool {
			if _, ok := c.Node().(*ast.ReturnStmt); ok && more {
				more = yield(c)
			}
			return more && c == root
		})
	}
}

// CallArgs visits the arguments of a call.
func CallArgs(call inspector.Cursor) iter.Seq2[int, inspector.Cursor] {
	return func(yield func(int, inspector.Cursor) bool) {
		for child := range call.Children() {
			if kind, i := child.ParentEdge(); kind == edge.CallExpr_Args && !yield(i, child) {
				return
			}
		}
	}
}

// MethodOperand returns the x of a call x.Method().
func MethodOperand(info *types.Info, call inspector.Cursor) (inspector.Cursor, bool) {
	fun := SkipParens(call.ChildAt(edge.CallExpr_Fun, -1))
	if selector, ok := fun.Node().(*ast.SelectorExpr); ok && info.Selections[selector] != nil {
		return fun.ChildAt(edge.SelectorExpr_X, -1), true
	}
	return inspector.Cursor{}, false
}

// SkipParens is [ast.Unparen] for a cursor.
func SkipParens(expr inspector.Cursor) inspector.Cursor {
	for {
		if _, ok := expr.Node().(*ast.ParenExpr); !ok {
			return expr
		}
		expr = expr.ChildAt(edge.ParenExpr_X, -1)
	}
}

// WithParens returns an expression together with the parentheses around it.
func WithParens(expr inspector.Cursor) inspector.Cursor {
	for expr.ParentEdgeKind() == edge.ParenExpr_X {
		expr = expr.Parent()
	}
	return expr
}

// Receiving returns the expression to which one result of expr is assigned:
// the b in "a, b := expr" for index 1.
func Receiving(expr inspector.Cursor, index int) (ast.Expr, bool) {
	expr = WithParens(expr)
	kind, position := expr.ParentEdge()
	switch parent := expr.Parent().Node().(type) {
	case *ast.AssignStmt:
		if kind == edge.AssignStmt_Rhs && (index == 0 || len(parent.Rhs) == 1) && position+index < len(parent.Lhs) {
			return parent.Lhs[position+index], true
		}
	case *ast.ValueSpec:
		if kind == edge.ValueSpec_Values && (index == 0 || len(parent.Values) == 1) && position+index < len(parent.Names) {
			return parent.Names[position+index], true
		}
	}
	return nil, false
}
