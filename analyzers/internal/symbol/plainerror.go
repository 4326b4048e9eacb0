package symbol

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
)

// BuildsPlainError reports whether expr is a call that makes an error of no
// particular type, out of text and perhaps other errors.
func BuildsPlainError(info *types.Info, expr ast.Expr) bool {
	const pkgErrors = "github.com/pkg/errors."
	return IsCall(info, expr, "errors.New", "fmt.Errorf",
		pkgErrors+"New", pkgErrors+"Errorf", pkgErrors+"Wrap", pkgErrors+"Wrapf",
		pkgErrors+"WithMessage", pkgErrors+"WithMessagef", pkgErrors+"WithStack")
}

// ErrorsInside returns the outermost errors and lists of errors inside a node,
// such as the err of errors.New("failed: " + err.Error()).
func ErrorsInside(info *types.Info, root inspector.Cursor) []inspector.Cursor {
	var found []inspector.Cursor
	root.Inspect(nil, func(c inspector.Cursor) bool {
		expr, ok := c.Node().(ast.Expr)
		if !ok || c == root {
			return true
		}
		operand := info.Types[expr]
		t := operand.Type
		if list, ok := t.(*types.Slice); ok {
			t = list.Elem()
		}
		if operand.IsValue() && ImplementsError(t) {
			found = append(found, c)
			return false
		}
		return true
	})
	return found
}

// IsSentinel reports whether expr names a package-level variable that is an error.
func IsSentinel(info *types.Info, expr ast.Expr) bool {
	if selector, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok {
		expr = selector.Sel
	}
	variable := Var(info, expr)
	return variable != nil && Name(variable) != "" && ImplementsError(variable.Type())
}

// MethodNamed returns the exported method of t or of a pointer to it, promoted
// ones included, or nil.
func MethodNamed(t types.Type, name string) *types.Func {
	if t == nil {
		return nil
	}
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, _ := member.(*types.Func)
	return method
}

// ResultType returns the type of one result of an expression, or nil.
func ResultType(info *types.Info, expr ast.Expr, index int) types.Type {
	tuple, ok := info.TypeOf(expr).(*types.Tuple)
	switch {
	case !ok:
		return info.TypeOf(expr)
	case index < tuple.Len():
		return tuple.At(index).Type()
	}
	return nil
}

// IsFunc reports whether a value of type t can be called.
func IsFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}
