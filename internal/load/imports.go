package load

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/compile"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/outline"
	"github.com/apilint/apilint/internal/parallel"
)

// imported is a package as its importers see it, or why they cannot.
type imported struct {
	pkg      *types.Package
	problems []finding.Problem
	needs    []string // the imports that the outline mentions
}

// resolve returns the package that an import in p means, or nil. One spelling
// can mean a vendored package in one importer and another in the next.
func (g *Graph) resolve(p *Package, spelling string) *Package {
	return g.packages[cmp.Or(p.meta.ImportMap[spelling], spelling)]
}

func (g *Graph) importPackage(p *Package) imported {
	if p.ID == "unsafe" {
		return imported{pkg: types.Unsafe}
	}
	result := g.loader.imports.get(p.outlineKey, func() imported {
		result := g.checkDeclarations(p, outline.Strip)
		if result.pkg == nil && slices.ContainsFunc(result.problems, p.holds) {
			// Positions in an outline mean nothing to the user.
			result = g.checkDeclarations(p, unchanged)
		}
		return result
	})
	if result.pkg != nil {
		g.loader.needs.note(p, result.needs)
	}
	return result
}

func (p *Package) holds(problem finding.Problem) bool { return filepath.Dir(problem.File) == p.Dir }

func (g *Graph) checkDeclarations(p *Package, shorten func([]byte) []byte) imported {
	files, problems := g.parse(p, p.meta.sources(), shorten)
	if problems != nil {
		return imported{problems: problems}
	}
	outline.Prune(files, func(spelling string) string {
		if target := g.resolve(p, spelling); target != nil {
			return target.meta.Name
		}
		return spelling
	})
	pkg, problems := g.check(p, files, types.Config{IgnoreFuncBodies: true}, nil)
	return imported{pkg, problems, g.importsOf(p, files)}
}

// check type-checks files after loading what they import. It returns a package
// or problems, never both.
func (g *Graph) check(p *Package, files []*ast.File, config types.Config, info *types.Info) (*types.Package, []finding.Problem) {
	imports, problems := g.importAll(p, files)
	if problems != nil {
		return nil, problems
	}
	config.Importer, config.Sizes, config.FakeImportC = imports, g.loader.sizes, len(p.meta.CgoFiles) > 0
	return compile.Check(p.ID, g.loader.fset, files, config, info)
}

// An importMap holds packages by the path that imports them.
type importMap map[string]*types.Package

func (m importMap) Import(spelling string) (*types.Package, error) {
	if pkg := m[spelling]; pkg != nil {
		return pkg, nil
	}
	return nil, fmt.Errorf("the go command did not list %s", spelling)
}

// importsOf returns each import of the files once, as it is spelt.
func (g *Graph) importsOf(p *Package, files []*ast.File) []string {
	var spellings []string
	for _, file := range files {
		for _, spec := range file.Imports {
			if spelling := strings.Trim(spec.Path.Value, "\"`"); g.resolve(p, spelling) != nil {
				spellings = append(spellings, spelling)
			}
		}
	}
	slices.Sort(spellings)
	return slices.Compact(spellings)
}

func (g *Graph) importAll(p *Package, files []*ast.File) (importMap, []finding.Problem) {
	spellings := g.importsOf(p, files)
	results := parallel.Map(spellings, func(spelling string) imported { return g.importPackage(g.resolve(p, spelling)) })
	imports := importMap{}
	var problems []finding.Problem
	for i, result := range results {
		imports[spellings[i]] = result.pkg
		problems = append(problems, result.problems...)
	}
	return imports, finding.Distinct(problems)
}
