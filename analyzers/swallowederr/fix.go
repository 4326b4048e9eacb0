package swallowederr

import (
	"github.com/apilint/apilint/internal/rewrite"
	"go/ast"
	"golang.org/x/tools/go/ast/inspector"
)

type fixer struct{}

func (c *checker) newFixer(map[*ast.CallExpr]bool) *fixer { return nil }
func (*fixer) fix(inspector.Cursor, scope) *rewrite.Fix   { return nil }
