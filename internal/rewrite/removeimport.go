package rewrite

import (
	"bytes"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"github.com/apilint/apilint/internal/finding"
)

// RemoveFreedImports extends fixes so that they leave no import unused.
//
// Where several fixes free an import together, the first includes the others
// and the removal. With it, all uses and the import go; without it, its
// own use keeps the import needed. Every subset therefore compiles.
func (f *File) RemoveFreedImports(fixes []*Fix) {
	if f.info == nil {
		return
	}
	deleted := deletions(fixes)
	uses := f.importUses()
	for _, decl := range f.importDecls() {
		for _, spec := range decl.Specs {
			imported := f.info.PkgNameOf(spec.(*ast.ImportSpec))
			freeing := deleted.covering(uses[imported])
			if len(freeing) == 0 {
				continue
			}
			first := freeing[0]
			if i := slices.IndexFunc(fixes, func(x *Fix) bool { return x.mentions(imported) }); i >= 0 {
				first.includes = append(first.includes, fixes[i]) // which needs it again
				continue
			}
			first.includes = append(first.includes, freeing[1:]...)
			first.edits = append(first.edits, f.removeImport(decl, spec))
		}
	}
}

// importUses returns the offsets at which each import is used.
func (f *File) importUses() map[*types.PkgName][]int {
	dotted := map[*types.Package]*types.PkgName{}
	for _, spec := range f.syntax.Imports {
		if imported := f.info.PkgNameOf(spec); imported != nil && imported.Name() == "." {
			dotted[imported.Imported()] = imported
		}
	}
	uses := map[*types.PkgName][]int{}
	ast.PreorderStack(f.syntax, nil, func(node ast.Node, stack []ast.Node) bool {
		ident, ok := node.(*ast.Ident)
		if !ok || f.info.Uses[ident] == nil {
			return true
		}
		object := f.info.Uses[ident]
		selector, _ := stack[len(stack)-1].(*ast.SelectorExpr)
		if imported, ok := object.(*types.PkgName); ok {
			uses[imported] = append(uses[imported], f.offset(ident.Pos()))
		} else if imported := dotted[object.Pkg()]; imported != nil && object.Parent() != nil && (selector == nil || selector.Sel != ident) {
			uses[imported] = append(uses[imported], f.offset(ident.Pos()))
		}
		return true
	})
	return uses
}

// A deletion is a range of bytes that a fix removes.
type deletion struct {
	start, end int
	fix        *Fix
}

type deletionList []deletion // in order

func deletions(fixes []*Fix) deletionList {
	var list deletionList
	for _, fix := range fixes {
		for _, edit := range fix.edits {
			if edit.Start < edit.End {
				list = append(list, deletion{edit.Start, edit.End, fix})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b deletion) int { return a.start - b.start })
	return list
}

// covering returns the fixes that delete the offsets, or nil if one survives.
func (list deletionList) covering(offsets []int) []*Fix {
	var fixes []*Fix
	seen := map[*Fix]bool{}
	for _, offset := range offsets {
		i := sort.Search(len(list), func(i int) bool { return list[i].end > offset })
		if i == len(list) || list[i].start > offset {
			return nil
		}
		if fix := list[i].fix; !seen[fix] {
			seen[fix] = true
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// mentions reports whether the text that x writes uses the import.
func (x *Fix) mentions(imported *types.PkgName) bool {
	return slices.ContainsFunc(x.edits, func(edit finding.Edit) bool {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(edit.Text)), []byte(edit.Text), nil, 0)
		var previous, beforePrevious string
		for _, tok, literal := s.Scan(); tok != token.EOF; _, tok, literal = s.Scan() {
			qualifies := tok == token.PERIOD && previous == imported.Name() && beforePrevious != "."
			dotted := imported.Name() == "." && previous != "." && token.IsExported(literal) && imported.Imported().Scope().Lookup(literal) != nil
			if qualifies || dotted {
				return true
			}
			beforePrevious, previous = previous, tok.String()
			if tok == token.IDENT {
				previous = literal
			}
		}
		return false
	})
}

// removeImport deletes one import. It keeps a group's parentheses, between
// which another fix may be inserting.
func (f *File) removeImport(decl *ast.GenDecl, spec ast.Spec) finding.Edit {
	if !decl.Lparen.IsValid() {
		return f.removeInline(decl)
	}
	if start, end, ok := f.ownLines(spec); ok {
		return f.edit(start, end, "")
	}
	return f.removeInline(spec)
}

// removeInline deletes a node with its semicolon, and leaves the line's end.
func (f *File) removeInline(node ast.Node) finding.Edit {
	end := f.offset(node.End())
	if rest := bytes.TrimLeft(f.content[end:], " \t"); bytes.HasPrefix(rest, []byte(";")) {
		end = len(f.content) - len(rest) + 1
	}
	return f.edit(f.offset(node.Pos()), end, "")
}
