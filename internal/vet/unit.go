package vet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/token"
	"go/types"
	"os"
	"strings"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/compile"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/overlay"
)

// A unit is the go command's description of one package (vetConfig in
// cmd/go/internal/work).
type unit struct {
	ID, Dir, ImportPath, GoVersion string
	ModulePath, ModuleVersion      string               // as Go 1.26 says it
	Module                         *struct{ Main bool } // as Go 1.27 does
	GoFiles                        []string
	ImportMap                      map[string]string // from source spelling to package path
	PackageFile                    map[string]string // from package path to export data

	VetxOnly                       bool // the package is only a dependency
	VetxOutput, Stdout, FixArchive string
}

func readUnit(path string) (*unit, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	u := new(unit)
	if err := json.Unmarshal(data, u); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return u, nil
}

func (u *unit) inMainModule() bool {
	return u.Module != nil && u.Module.Main || u.ModulePath != "" && u.ModuleVersion == ""
}

// allowCaching writes the vetx file, if allowed. It is empty, as we have no facts.
func (u *unit) allowCaching(allowed bool) error {
	if !allowed {
		return nil
	}
	return os.WriteFile(u.VetxOutput, nil, 0o600)
}

// load parses the unit and, like the standalone command, type-checks all but
// its tests.
func (u *unit) load(withTypes bool) (analyze.Unit, []finding.Problem) {
	loaded := analyze.Unit{ID: u.ID, Fset: token.NewFileSet(), ReadFile: overlay.Overlay{}.ReadFile}
	var sources []*ast.File
	var problems []finding.Problem
	for _, path := range u.GoFiles {
		file, fileProblems := compile.ParseFile(loaded.Fset, path, loaded.ReadFile)
		if problems = append(problems, fileProblems...); file == nil {
			continue
		}
		loaded.Files = append(loaded.Files, file)
		if !strings.HasSuffix(path, "_test.go") {
			sources = append(sources, file)
		}
	}
	if withTypes && problems == nil && sources != nil {
		importer := &exportImporter{u, loaded.Fset, map[string]*types.Package{}}
		config := types.Config{GoVersion: u.GoVersion, Importer: importer, Sizes: types.SizesFor("gc", build.Default.GOARCH)}
		loaded.Info = analyze.NewInfo(sources)
		loaded.Pkg, problems = compile.Check(u.ImportPath, loaded.Fset, sources, config, loaded.Info)
	}
	if problems != nil {
		problems = append(problems, compile.RebuildAdvice(os.Getenv("GOVERSION"))...)
	}
	return loaded, problems
}

// An exportImporter reads imports from the archives that the compiler wrote.
type exportImporter struct {
	unit     *unit
	fset     *token.FileSet
	packages map[string]*types.Package
}

func (e *exportImporter) Import(spelling string) (*types.Package, error) {
	path := cmp.Or(e.unit.ImportMap[spelling], spelling)
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := e.packages[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	archive, err := os.Open(e.unit.PackageFile[path])
	if err != nil {
		return nil, err
	}
	defer archive.Close()                        //nolint:errcheck // only read
	data, err := gcexportdata.NewReader(archive) //nolint:staticcheck // go/importer cannot read what a newer Go compiled
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(data, e.fset, e.packages, path)
}
