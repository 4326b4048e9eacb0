package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"path/filepath"
	"slices"
	"sort"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/rewrite"
	"github.com/apilint/apilint/option"
)

// A Pass is one rule's view of one package.
type Pass struct {
	// Pkg and Info must not be used by a SyntaxOnly rule. Some hosts add the
	// package's tests to Pkg, so ask [Pass.Imports] and not Pkg what is imported.
	Pkg  *types.Package
	Info *types.Info

	Module gomod.Module

	// Files are the files to report on.
	Files []*File
	// AllFiles adds the generated and excluded ones, to be read for context.
	AllFiles []*File

	ResultOf map[*analysis.Analyzer]any

	host     *analysis.Pass
	source   *source
	rule     Rule
	project  Project
	report   *finding.Report
	pending  []pending
	editors  map[*File]*rewrite.File
	topLevel map[string]bool // see [Pass.declaresAnywhere]
	err      error
}

func newPass(host *analysis.Pass, r Rule, project Project) *Pass {
	src := host.ResultOf[sourceAnalyzer].(*source)
	p := &Pass{
		Pkg: host.Pkg, Info: host.TypesInfo, Module: src.module, ResultOf: host.ResultOf,
		host: host, source: src, rule: r, project: project,
		report:  &finding.Report{Rule: r.Name, Kinds: r.enabledKinds()},
		editors: map[*File]*rewrite.File{},
	}
	for _, f := range src.files {
		if f.Test && !r.ReadsTests {
			continue
		}
		p.AllFiles = append(p.AllFiles, f)
		if !f.Generated && !p.excluded(f) {
			p.Files = append(p.Files, f)
			p.report.Files = append(p.report.Files, f.Path)
		}
	}
	return p
}

func (p *Pass) excluded(f *File) bool {
	rel, err := filepath.Rel(cmp.Or(p.project.Dir, p.Module.Dir), f.Path)
	matches := func(g option.Glob) bool { return g.Match(filepath.ToSlash(rel)) }
	return err == nil && (slices.ContainsFunc(p.project.Exclude, matches) || slices.ContainsFunc(p.rule.Common.Exclude, matches))
}

// NotFullyChecked says that this run may miss findings in a file, so that the
// baseline keeps the file's entries.
func (p *Pass) NotFullyChecked(f *File) {
	p.report.Files = slices.DeleteFunc(p.report.Files, func(path string) bool { return path == f.Path })
}

// Preorder visits the nodes of the given types in the files to report on.
func (p *Pass) Preorder(nodeTypes ...ast.Node) iter.Seq[inspector.Cursor] {
	return func(yield func(inspector.Cursor) bool) {
		for _, f := range p.Files {
			for cursor := range f.Cursor().Preorder(nodeTypes...) {
				if !yield(cursor) {
					return
				}
			}
		}
	}
}

// Imports reports whether any file of the package imports one of the paths.
func (p *Pass) Imports(importPaths ...string) bool {
	return slices.ContainsFunc(p.AllFiles, func(f *File) bool { return slices.ContainsFunc(importPaths, f.ImportsPath) })
}

// FileAt returns the file of this package that holds pos, or nil.
func (p *Pass) FileAt(pos token.Pos) *File { return fileAt(p.AllFiles, pos) }

func fileAt(files []*File, pos token.Pos) *File {
	i := sort.Search(len(files), func(i int) bool { return files[i].FileEnd >= pos })
	if i == len(files) || !files[i].contains(pos) {
		return nil
	}
	return files[i]
}

// FuncDecl returns the declaration of a function or method of this package,
// if it has a body.
func (p *Pass) FuncDecl(fn *types.Func) (*ast.FuncDecl, bool) {
	if fn == nil || fn.Pkg() != p.Pkg {
		return nil, false
	}
	f := p.FileAt(fn.Origin().Pos())
	if f == nil {
		return nil, false
	}
	decl, ok := declAt(f.File, fn.Origin().Pos()).(*ast.FuncDecl)
	return decl, ok && decl.Body != nil && p.Info.Defs[decl.Name] == fn.Origin()
}

// declAt returns the top-level declaration that holds pos or that pos
// precedes, as a doc comment does. It returns nil past the last one.
func declAt(file *ast.File, pos token.Pos) ast.Decl {
	i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() > pos })
	if i == len(file.Decls) {
		return nil
	}
	return file.Decls[i]
}

// NewFix starts a fix in the file that holds pos. It fails where the host does
// not show the file as the user wrote it.
func (p *Pass) NewFix(pos token.Pos, message string) (*rewrite.Fix, bool) {
	f := p.FileAt(pos)
	if f == nil || f.viaCgo {
		return nil, false
	}
	if p.editors[f] == nil {
		content, err := readFile(p.host, f.Path)
		if err != nil || len(content) != f.tokens.Size() {
			return nil, false
		}
		info := p.Info
		if p.rule.SyntaxOnly {
			info = nil
		}
		p.editors[f] = rewrite.NewFile(f.File, f.tokens, content, info)
		p.editors[f].Reserved = func(name string) bool { return p.declaresAnywhere(f, name) }
	}
	return p.editors[f].NewFix(message), true
}
