package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/apilint/apilint/internal/finding"
)

// Qualify returns how to spell member of a package at pos, such as
// "errors.Join", and adds an import to the fix if the file lacks one. A new
// import gets the first of names that is free.
//
// It fails if the file's own import is shadowed at pos or no name is free.
func (x *Fix) Qualify(pos token.Pos, importPath, member string, names ...string) (string, bool) {
	f := x.file
	scope := f.info.Scopes[f.syntax].Innermost(pos)
	for _, spec := range f.syntax.Imports {
		imported := f.info.PkgNameOf(spec)
		if imported == nil || pathOf(spec) != importPath || imported.Name() == "_" {
			continue
		}
		if imported.Name() == "." {
			_, object := scope.LookupParent(member, pos)
			return member, object != nil && object.Pkg() == imported.Imported()
		}
		_, object := scope.LookupParent(imported.Name(), pos)
		return imported.Name() + "." + member, object == imported
	}
	for _, name := range names {
		if !f.spells(name) {
			x.edits = append(x.edits, f.addImport(name, importPath))
			return name + "." + member, true
		}
	}
	return "", false
}

// spells reports whether name means anything anywhere in the file. Avoiding
// all such names makes every fix of the file choose the same one.
func (f *File) spells(name string) bool {
	if f.names == nil {
		f.names = map[string]bool{}
		for node := range ast.Preorder(f.syntax) {
			if ident, ok := node.(*ast.Ident); ok && f.declaresInScope(ident) {
				f.names[ident.Name] = true
			}
		}
	}
	_, object := f.info.Scopes[f.syntax].LookupParent(name, token.NoPos)
	return f.names[name] || object != nil || f.Reserved != nil && f.Reserved(name)
}

// declaresInScope is false for uses, fields and methods, which hide no import.
func (f *File) declaresInScope(ident *ast.Ident) bool {
	object, defines := f.info.Defs[ident]
	_, isLabel := object.(*types.Label)
	return defines && !isLabel && (object == nil || object.Parent() != nil)
}

func (f *File) addImport(name, importPath string) finding.Edit {
	line := strconv.Quote(importPath)
	if name != path.Base(importPath) {
		line = name + " " + line
	}
	if runs := f.importRuns(); len(runs) > 0 {
		return f.addToGroup(runs, importPath, "\t"+line+"\n")
	}
	var last ast.Node = f.syntax.Name
	for _, decl := range f.importDecls() {
		last = decl
	}
	// Step over a closing comment, but never over code on the same line.
	at := f.offset(last.End())
	rest := strings.TrimRight(string(f.content[at:f.nextLine(at)]), "\r\n")
	if strings.HasPrefix(strings.TrimSpace(rest), "//") {
		at += len(rest)
	}
	if last == f.syntax.Name {
		return f.edit(at, at, "\n\nimport "+line)
	}
	return f.edit(at, at, "\nimport "+line)
}

// addToGroup puts an import in sorted order into the run of adjacent imports
// that resemble it most. If none does, it starts a run, as goimports would.
func (f *File) addToGroup(runs [][]*ast.ImportSpec, importPath, line string) finding.Edit {
	best, bestScore := runs[0], 0
	for _, run := range runs {
		for _, spec := range run {
			if score := resemblance(pathOf(spec), importPath); score > bestScore {
				best, bestScore = run, score
			}
		}
	}
	above := func(spec *ast.ImportSpec, text string) finding.Edit {
		at := f.lineStart(f.offset(withDoc(spec)))
		return f.edit(at, at, text)
	}
	below := func(run []*ast.ImportSpec, text string) finding.Edit {
		at := f.nextLine(f.offset(run[len(run)-1].End()))
		return f.edit(at, at, text)
	}
	switch i := slices.IndexFunc(best, func(spec *ast.ImportSpec) bool { return pathOf(spec) > importPath }); {
	case bestScore == 0 && isStandard(importPath):
		return above(best[0], line+"\n")
	case bestScore == 0:
		return below(runs[len(runs)-1], "\n"+line)
	case i >= 0:
		return above(best[i], line)
	}
	return below(best, line)
}

// importRuns returns the runs of grouped imports that no blank line divides.
func (f *File) importRuns() [][]*ast.ImportSpec {
	var runs [][]*ast.ImportSpec
	previousEnd := -1
	for _, decl := range f.importDecls() {
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ImportSpec)
			_, end, alone := f.ownLines(spec)
			if !alone {
				continue
			}
			if f.lineStart(f.offset(withDoc(spec))) != previousEnd {
				runs = append(runs, nil)
			}
			runs[len(runs)-1] = append(runs[len(runs)-1], spec)
			previousEnd = end
		}
	}
	return runs
}

func (f *File) importDecls() []*ast.GenDecl {
	var decls []*ast.GenDecl
	for _, decl := range f.syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.IMPORT {
			break
		}
		decls = append(decls, group)
	}
	return decls
}

// resemblance is 0 between the standard library and the rest, and otherwise
// grows with the path elements that two imports share.
func resemblance(a, b string) int {
	if isStandard(a) != isStandard(b) {
		return 0
	}
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	shared := 0
	for shared < min(len(as), len(bs)) && as[shared] == bs[shared] {
		shared++
	}
	return 1 + shared
}

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

func withDoc(spec *ast.ImportSpec) token.Pos {
	if spec.Doc != nil {
		return spec.Doc.Pos()
	}
	return spec.Pos()
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
