// Package gomod finds out about modules, from go.mod, go.work and "go env".
//
// Rules cannot ask their host about the module: go vet leaves its folder empty.
package gomod

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/apilint/apilint/internal/upward"
)

// A Module is what a go.mod file says.
type Module struct {
	Dir  string
	Path string
	// IgnoresFolders is set if an ignore directive takes folders out of patterns.
	IgnoresFolders bool

	requires map[string]string
}

// parsed memoises by content, since every package of a module asks for it.
var parsed sync.Map // string -> Module

// Find returns the module that holds dir. Outside any module it returns the
// zero Module, which requires nothing.
func Find(dir string, readFile func(string) ([]byte, error)) (Module, error) {
	for root := range upward.Dirs(dir) {
		name := filepath.Join(root, "go.mod")
		data, err := readFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return Module{}, err
		}
		module, err := parse(name, data)
		module.Dir = root
		return module, err
	}
	return Module{}, nil
}

func parse(name string, data []byte) (Module, error) {
	if module, ok := parsed.Load(string(data)); ok {
		return module.(Module), nil
	}
	file, err := modfile.Parse(name, data, nil)
	if err != nil {
		// A newer Go may have directives that we do not know. Lax parsing skips
		// those, and replacements too.
		file, err = modfile.ParseLax(name, data, nil)
	}
	if err != nil {
		return Module{}, err
	}
	module := Module{IgnoresFolders: len(file.Ignore) > 0, requires: map[string]string{}}
	if file.Module != nil {
		module.Path = file.Module.Mod.Path
	}
	for _, require := range file.Require {
		module.requires[require.Mod.Path] = require.Mod.Version
	}
	for _, replace := range file.Replace {
		required := module.requires[replace.Old.Path]
		if required != "" && replace.New.Version != "" && (replace.Old.Version == "" || replace.Old.Version == required) {
			module.requires[replace.Old.Path] = replace.New.Version
		}
	}
	parsed.Store(string(data), module)
	return module, nil
}

// Requires returns the version at which m requires another module, or "".
// Kubernetes projects often pin another with a replace directive, which wins.
func (m Module) Requires(modulePath string) string { return m.requires[modulePath] }

// ImportPath returns the import path of the package in dir.
func (m Module) ImportPath(dir string) (string, bool) {
	rel, err := filepath.Rel(m.Dir, dir)
	if m.Dir == "" || err != nil {
		return "", false
	}
	return path.Join(m.Path, filepath.ToSlash(rel)), true
}

// Holds reports whether dir is in m, and not in a module nested in it.
func (m Module) Holds(dir string) bool {
	nearest, err := Find(dir, os.ReadFile)
	return err == nil && nearest.Dir == m.Dir
}

// PackageDir returns the folder of a package of m. It fails for a package that
// another module provides.
func (m Module) PackageDir(importPath string) (string, bool) {
	rest, ok := strings.CutPrefix(importPath+"/", m.Path+"/")
	if m.Dir == "" || !ok {
		return "", false
	}
	dir := filepath.Join(m.Dir, filepath.FromSlash(rest))
	info, err := os.Stat(dir)
	return dir, err == nil && info.IsDir()
}
