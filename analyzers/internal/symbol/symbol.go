// Package symbol recognises functions and types by what they resolve to, so
// that import names, aliases, embedding and instantiation change no verdict.
//
// A name is spelt as the config spells it: "import/path.Func",
// "import/path.Type" or "import/path.Type.Method".
package symbol

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// Name returns the name of a package-level object or a method, or "" for
// anything else. A method is named after the type that declares it.
func Name(object types.Object) string {
	fn, isFunc := object.(*types.Func) // nil where it comes from [Callee]
	if object == nil || isFunc && fn == nil || object.Pkg() == nil {
		return ""
	}
	if isFunc && fn.Signature().Recv() != nil {
		if receiver := TypeName(fn.Origin().Signature().Recv().Type()); receiver != "" {
			return receiver + "." + fn.Name()
		}
		return ""
	}
	if !isFunc && object.Parent() != object.Pkg().Scope() {
		return ""
	}
	return object.Pkg().Path() + "." + object.Name()
}

// TypeName returns the name of the named type that t is or points to, or "".
func TypeName(t types.Type) string {
	if named := Named(t); named != nil {
		return Name(named.Obj())
	}
	return ""
}

// Named returns the named type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, _ := t.(*types.Named)
	return named
}

// Callee returns the function or method that a call names, abstract methods
// included, or nil for a builtin, a conversion or a function value.
func Callee(info *types.Info, call *ast.CallExpr) *types.Func {
	fn, _ := typeutil.Callee(info, call).(*types.Func)
	return fn
}

// CalleeName returns the name of what a call names, or "". A package-level
// variable of function type has a name too.
func CalleeName(info *types.Info, call *ast.CallExpr) string {
	return Name(typeutil.Callee(info, call))
}

// IsCall reports whether expr is a call of one of the named functions.
func IsCall[S ~string](info *types.Info, expr ast.Expr, names ...S) bool {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	return ok && slices.Contains(names, S(CalleeName(info, call)))
}

// IsBuiltin reports whether expr is a call of the predeclared function name.
func IsBuiltin(info *types.Info, expr ast.Expr, name string) bool {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return false
	}
	builtin, ok := typeutil.Callee(info, call).(*types.Builtin)
	return ok && builtin.Name() == name
}

// IsType reports whether t is, or points to, one of the named types.
func IsType[S ~string](t types.Type, names ...S) bool {
	return slices.Contains(names, S(TypeName(t)))
}

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is the predeclared type error.
func IsError(t types.Type) bool { return t != nil && types.Identical(t, errorType) }

// ImplementsError reports whether a value of type t is an error.
func ImplementsError(t types.Type) bool {
	if t == nil {
		return false
	}
	switch underlying := t.Underlying().(type) {
	case *types.Tuple:
		return false
	case *types.Basic:
		// go/types lets the invalid type, which is all we know of C, implement anything.
		if underlying.Kind() == types.Invalid {
			return false
		}
	}
	return types.Implements(t, errorType.Underlying().(*types.Interface))
}

// Var returns the variable that expr names, or nil if it is no plain identifier.
func Var(info *types.Info, expr ast.Expr) *types.Var {
	ident, ok := ast.Unparen(expr).(*ast.Ident)
	if !ok {
		return nil
	}
	variable, _ := info.ObjectOf(ident).(*types.Var)
	return variable
}

// IsBlank reports whether expr is the blank identifier.
func IsBlank(expr ast.Expr) bool {
	ident, ok := expr.(*ast.Ident)
	return ok && ident.Name == "_"
}

// PackagePath returns the path of the package that declares object, or "".
func PackagePath(object types.Object) string {
	if object == nil || object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// IsBasic reports whether t, which may be nil, is a basic type of one of the kinds.
func IsBasic(t types.Type, kinds types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}
