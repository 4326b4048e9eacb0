package flow

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A Fact is a condition that cannot be split further, with the value that it
// is known to have.
type Fact struct {
	Cond  ast.Expr
	Holds bool
}

// Implied returns what is certain once cond has evaluated to holds:
//
//	a && !b  true   =>  a true, b false
//	a || b   true   =>  (a || b) true, and nothing about either
func Implied(cond ast.Expr, holds bool) []Fact { return appendImplied(nil, cond, holds) }

func appendImplied(facts []Fact, cond ast.Expr, holds bool) []Fact {
	cond = ast.Unparen(cond)
	switch cond := cond.(type) {
	case *ast.UnaryExpr:
		if cond.Op == token.NOT {
			return appendImplied(facts, cond.X, !holds)
		}
	case *ast.BinaryExpr:
		if cond.Op == token.LAND && holds || cond.Op == token.LOR && !holds {
			return appendImplied(appendImplied(facts, cond.X, holds), cond.Y, holds)
		}
	}
	return append(facts, Fact{cond, holds})
}

// NilTest reads a fact as "operand is nil" or "operand is not nil". It returns
// a nil operand for any other fact.
func (f Fact) NilTest(info *types.Info) (operand ast.Expr, isNil bool) {
	test, ok := f.Cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.EQL && test.Op != token.NEQ {
		return nil, false
	}
	isNil = (test.Op == token.EQL) == f.Holds
	switch {
	case IsNil(info, test.Y):
		return ast.Unparen(test.X), isNil
	case IsNil(info, test.X):
		return ast.Unparen(test.Y), isNil
	}
	return nil, false
}

// IsNil reports whether expr is the predeclared nil.
func IsNil(info *types.Info, expr ast.Expr) bool { return info.Types[ast.Unparen(expr)].IsNil() }
