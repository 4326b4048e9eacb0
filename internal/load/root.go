package load

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/compile"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/parallel"
)

// Visit loads a root, calls visit on it and then on its external tests, and
// lets go of both. It returns what kept the package from loading in full. The
// units then have no types, and lack the files that do not parse.
//
// Test files are only parsed, since no rule that reads them needs types.
func (g *Graph) Visit(p *Package, withTypes bool, visit func(analyze.Unit)) []finding.Problem {
	parse := func(paths []string) ([]*ast.File, []finding.Problem) { return g.parse(p, paths, unchanged) }
	unit := analyze.Unit{ID: p.ID, Fset: g.loader.fset, ReadFile: g.files.ReadFile}
	sources, problems := parse(p.meta.sources())
	if problems = append(problems, p.unlisted...); withTypes && problems == nil {
		unit.Info = analyze.NewInfo(sources)
		unit.Pkg, problems = g.check(p, sources, types.Config{GoVersion: p.goVersion()}, unit.Info)
	}
	tests, testProblems := parse(p.meta.paths(p.meta.TestGoFiles))
	unit.Files = slices.Concat(sources, tests)
	g.visitOnce(unit, visit)

	external, externalProblems := parse(p.meta.paths(p.meta.XTestGoFiles))
	g.visitOnce(analyze.Unit{ID: p.ID + "_test", Fset: unit.Fset, Files: external, ReadFile: unit.ReadFile}, visit)

	problems = slices.Concat(problems, testProblems, externalProblems)
	if problems != nil {
		problems = append(problems, compile.RebuildAdvice(g.loader.env.GOVERSION)...)
	}
	return problems
}

func (g *Graph) visitOnce(unit analyze.Unit, visit func(analyze.Unit)) {
	if len(unit.Files) > 0 {
		visit(unit)
	}
	for _, file := range unit.Files {
		unit.Fset.RemoveFile(unit.Fset.File(file.FileStart))
	}
}

// ReadFile returns a file of a root as it was when the root got its key.
func (g *Graph) ReadFile(path string) ([]byte, error) {
	content, err := g.files.ReadFile(path)
	if err == nil && sha256.Sum256(content) != g.loader.digestOf(path, g.files).content {
		return nil, fmt.Errorf("%s changed while apilint was running; run it again", path)
	}
	return content, err
}

func (g *Graph) read(p *Package, path string) ([]byte, error) {
	if g.loader.installed(p.meta) {
		return g.files.ReadFile(path)
	}
	return g.ReadFile(path)
}

func unchanged(src []byte) []byte { return src }

// parse returns the files that parse after shorten, and the problems of the rest.
func (g *Graph) parse(p *Package, paths []string, shorten func([]byte) []byte) (files []*ast.File, problems []finding.Problem) {
	type parsed struct {
		file     *ast.File
		problems []finding.Problem
	}
	read := func(path string) ([]byte, error) {
		src, err := g.read(p, path)
		return shorten(src), err
	}
	results := parallel.Map(paths, func(path string) parsed {
		file, problems := compile.ParseFile(g.loader.fset, path, read)
		return parsed{file, problems}
	})
	for _, result := range results {
		if result.file != nil {
			files = append(files, result.file)
		}
		problems = append(problems, result.problems...)
	}
	return files, problems
}
