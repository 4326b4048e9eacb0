package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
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
	return f.names[name] || object != nil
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
	if at, ok := f.placeInGroup(importPath); ok {
		return f.edit(at, at, "\t"+line+"\n")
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

// placeInGroup returns the offset at which an import belongs: in sorted order,
// in the run of adjacent imports that resemble it most.
func (f *File) placeInGroup(importPath string) (offset int, ok bool) {
	var best []*ast.ImportSpec
	bestScore := -1
	for _, run := range f.importRuns() {
		for _, spec := range run {
			if score := resemblance(pathOf(spec), importPath); score > bestScore {
				best, bestScore = run, score
			}
		}
	}
	for _, spec := range best {
		if pathOf(spec) > importPath {
			return f.lineStart(f.offset(withDoc(spec))), true
		}
		offset = f.nextLine(f.offset(spec.End()))
	}
	return offset, best != nil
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
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	if strings.Contains(as[0], ".") != strings.Contains(bs[0], ".") {
		return 0
	}
	shared := 0
	for shared < min(len(as), len(bs)) && as[shared] == bs[shared] {
		shared++
	}
	return 1 + shared
}

func withDoc(spec *ast.ImportSpec) token.Pos {
	if spec.Doc != nil {
		return spec.Doc.Pos()
	}
	return spec.Pos()
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
