package rule

import (
	"cmp"
	"errors"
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

	// A generated file may lie in the build cache, far from its module.
	i := slices.IndexFunc(src.files, func(f *File) bool { return !f.Generated })
	if i < 0 {
		return src, nil
	}
	var err error
	src.module, err = gomod.Find(filepath.Dir(src.files[i].Path), func(name string) ([]byte, error) {
		return readFile(host, name)
	})
	return src, err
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
