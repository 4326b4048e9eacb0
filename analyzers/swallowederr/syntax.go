package swallowederr

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// isError is asked of nearly every expression, so it tries cheap answers first.
func isError(t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic, *types.Slice, *types.Map, *types.Signature:
		return false
	case *types.Named:
		if t.Obj().Pkg() == nil {
			return symbol.IsError(t)
		}
	}
	return symbol.ImplementsError(t)
}

func hasResult(signature *types.Signature, match func(types.Type) bool) bool {
	for v := range signature.Results().Variables() {
		if match(v.Type()) {
			return true
		}
	}
	return false
}

// holdsErrors reports whether t is an error or a list of them.
func holdsErrors(t types.Type) bool {
	if t == nil {
		return false
	}
	list, ok := t.Underlying().(*types.Slice)
	return ok && isError(list.Elem()) || isError(t)
}

// isZero reports whether expr spells a zero value: nil, 0, "", false or T{}.
func isZero(info *types.Info, expr ast.Expr) bool {
	typed := info.Types[ast.Unparen(expr)]
	if literal, ok := ast.Unparen(expr).(*ast.CompositeLit); ok && typed.Type != nil {
		_, isStruct := typed.Type.Underlying().(*types.Struct)
		_, isArray := typed.Type.Underlying().(*types.Array)
		return (isStruct || isArray) && len(literal.Elts) == 0
	}
	if typed.Value == nil {
		return typed.IsNil()
	}
	switch typed.Value.Kind() {
	case constant.Bool:
		return !constant.BoolVal(typed.Value)
	case constant.String:
		return constant.StringVal(typed.Value) == ""
	}
	return constant.Sign(typed.Value) == 0
}

func constantString(info *types.Info, expr ast.Expr) (string, bool) {
	value := info.Types[expr].Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}

func constantInt(info *types.Info, expr ast.Expr) (int64, bool) {
	value := info.Types[expr].Value
	if value == nil || value.Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(value)
}

// named returns what an identifier or a selector refers to, or nil.
func named(info *types.Info, expr ast.Expr) types.Object {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return info.Uses[expr]
	case *ast.SelectorExpr:
		return info.Uses[expr.Sel]
	}
	return nil
}

// receiverOf returns x for a method call x.m(), and nil for any other call.
func receiverOf(info *types.Info, call *ast.CallExpr) ast.Expr {
	selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	if fn, ok := info.Uses[selector.Sel].(*types.Func); !ok || fn.Signature().Recv() == nil || info.Types[selector.X].IsType() {
		return nil
	}
	return selector.X
}

func asCall(expr ast.Expr) *ast.CallExpr {
	call, _ := ast.Unparen(expr).(*ast.CallExpr)
	return call
}

func isReceive(expr ast.Expr) bool {
	unary, ok := ast.Unparen(expr).(*ast.UnaryExpr)
	return ok && unary.Op == token.ARROW
}

func enclosingFunctions(cursor inspector.Cursor) iter.Seq[inspector.Cursor] {
	return cursor.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil))
}

// enclosingFunction returns the innermost function around a statement.
func enclosingFunction(statement inspector.Cursor) inspector.Cursor {
	for function := range enclosingFunctions(statement) {
		return function
	}
	return inspector.Cursor{}
}

// ownReturns returns a function's return statements, without those of its closures.
func ownReturns(function ast.Node) []*ast.ReturnStmt {
	var returns []*ast.ReturnStmt
	ast.Inspect(bodyOf(function), func(node ast.Node) bool {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			returns = append(returns, ret)
		}
		_, isExpr := node.(ast.Expr)
		return !isExpr
	})
	return returns
}

// finalReturn returns the last of the statements if it is a return, or else nil.
func finalReturn(statements []ast.Stmt) *ast.ReturnStmt {
	if len(statements) == 0 {
		return nil
	}
	ret, _ := statements[len(statements)-1].(*ast.ReturnStmt)
	return ret
}

// unwrapped returns err for pkg/errors' Wrap(err, ...), which turns nil into nil.
func unwrapped(info *types.Info, expr ast.Expr) ast.Expr {
	if call := asCall(expr); call != nil && len(call.Args) > 0 {
		if fn := named(info, call.Fun); symbol.PackagePath(fn) == "github.com/pkg/errors" && words.Starts(fn.Name(), "wrap", "wrapf", "with") {
			return call.Args[0]
		}
	}
	return expr
}

// signatureOf returns the signature of a function declaration or literal.
func signatureOf(info *types.Info, function ast.Node) *types.Signature {
	var t types.Type
	switch function := function.(type) {
	case *ast.FuncDecl:
		t = info.TypeOf(function.Name)
	case *ast.FuncLit:
		t = info.TypeOf(function)
	}
	if signature, ok := t.(*types.Signature); ok {
		return signature
	}
	return types.NewSignatureType(nil, nil, nil, nil, nil, false)
}

// isWrapperType reports whether a variable that is built from an error stands
// for all of it. One of a concrete type is what a test has picked out of it.
func isWrapperType(t types.Type) bool {
	_, isList := t.Underlying().(*types.Slice)
	return symbol.IsError(t) || holdsErrors(t) && isList
}
