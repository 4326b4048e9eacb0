package rule

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/toplevel"
)

// ParseSibling parses another package of the same module, for what its types do
// not tell, such as markers. It returns nil for a package of another module. No
// host says which tags it was given, so only files that are in every build count.
//
// go vet cannot cache the result of a rule that calls it, so call it last.
func (p *Pass) ParseSibling(importPath string) []*ast.File {
	dir, ok := p.Module.PackageDir(importPath)
	if !ok {
		return nil
	}
	p.report.Consulted = append(p.report.Consulted, dir)
	sources := p.readFolder(dir, func(name string) bool { return !strings.HasSuffix(name, "_test.go") })
	maps.DeleteFunc(sources, func(name string, content []byte) bool { return !gomod.InEveryBuild(name, content) })
	return parseAll(sources)
}

// declaresAnywhere reports whether any file of the package declares name at its top
// level. An import of that name would break the tests, or another platform's build.
func (p *Pass) declaresAnywhere(from *File, name string) bool {
	if p.topLevel == nil {
		var files []*ast.File
		shown := map[string]bool{}
		for _, f := range p.source.files {
			files, shown[filepath.Base(f.Path)] = append(files, f.File), true
		}
		others := parseAll(p.readFolder(filepath.Dir(from.Path), func(name string) bool { return !shown[name] }))
		p.topLevel = map[string]bool{}
		for _, file := range slices.Concat(files, others) {
			for _, declared := range toplevel.Names(file) {
				p.topLevel[file.Name.Name+"."+declared] = true
			}
		}
	}
	return p.topLevel[from.Name.Name+"."+name]
}

// readFolder returns the content of the wanted Go files in dir, by name.
func (p *Pass) readFolder(dir string, wanted func(name string) bool) map[string][]byte {
	entries, err := os.ReadDir(dir)
	p.noteReadError(err)
	sources := map[string][]byte{}
	for _, entry := range entries {
		name := entry.Name()
		if filepath.Ext(name) != ".go" || name[0] == '.' || name[0] == '_' || entry.IsDir() || !wanted(name) {
			continue
		}
		content, err := readFile(p.host, filepath.Join(dir, name))
		if p.noteReadError(err); err == nil {
			sources[name] = content
		}
	}
	return sources
}

func parseAll(sources map[string][]byte) []*ast.File {
	var files []*ast.File
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		// The package has loaded, so a file that does not parse is outside the build.
		if file, err := parser.ParseFile(token.NewFileSet(), name, sources[name], parser.ParseComments|parser.SkipObjectResolution); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// noteReadError lets a missing file pass: the disk and a host's overlay may differ.
func (p *Pass) noteReadError(err error) {
	if !errors.Is(err, fs.ErrNotExist) {
		p.err = cmp.Or(p.err, err)
	}
}
