package rule

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/gomod"
)

// sourceAnalyzer works out once per package what every rule needs to know.
var sourceAnalyzer = &analysis.Analyzer{
	Name:             "apilintsource",
	Doc:              "classify a package's files and find its module and its //apilint:ignore comments",
	RunDespiteErrors: true,
	ResultType:       reflect.TypeFor[*source](),
	Run:              func(host *analysis.Pass) (any, error) { return newSource(host) },
}

type source struct {
	files  []*File // in the order of their positions
	module gomod.Module
}

func newSource(host *analysis.Pass) (*source, error) {
	src := new(source)
	for _, syntax := range host.Files {
		src.files = append(src.files, newFile(host.Fset, syntax))
	}
	slices.SortFunc(src.files, func(a, b *File) int { return cmp.Compare(a.FileStart, b.FileStart) })

	dir, ok := PackageDir(host.Fset, host.Files)
	if !ok {
		return src, nil
	}
	var err error
	src.module, err = gomod.Find(dir, func(name string) ([]byte, error) {
		return readFile(host, name)
	})
	return src, err
}

// PackageDir returns the folder of a package, unless all of it is generated.
// A generated file may lie in the build cache.
func PackageDir(fset *token.FileSet, files []*ast.File) (string, bool) {
	for _, syntax := range files {
		if f := classify(fset, syntax); !f.Generated {
			return filepath.Dir(f.Path), true
		}
	}
	return "", false
}

// readFile reads through the host, which may show other content than the disk
// holds. Most hosts refuse any file outside the package.
func readFile(host *analysis.Pass, name string) ([]byte, error) {
	data, err := host.ReadFile(name)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return data, err
	}
	return os.ReadFile(name)
}
