package load

import (
	"context"
	"errors"
	"go/build"
	"os"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/parallel"
	"github.com/apilint/apilint/internal/tool"
	"github.com/apilint/apilint/internal/upward"
)

// scan lists the plain case of DIR/... in the main module, without imports. Even
// with -find, the go command reads every dependency and downloads those that are
// missing, which costs more than the rest of a syntax-only run.
//
// It returns nil for all that it leaves to the go command, errors included.
func (l *Loader) scan(ctx context.Context) *listing {
	root, isTree := TreeRoot(l.config.Dir, l.config.Patterns[0])
	if !isTree || len(l.config.Patterns) > 1 || l.env.InWorkspace() || l.inInstalledTree(root) {
		return nil
	}
	module, err := gomod.Find(root, os.ReadFile)
	mainDirs, _ := l.env.MainDirs() // only a workspace can fail
	if err != nil || module.IgnoresFolders || !slices.Contains(mainDirs, module.Dir) {
		return nil
	}
	if slices.ContainsFunc(strings.Split(upward.Relative(module.Dir, root), "/"), func(name string) bool {
		return name == "vendor" || name != "." && isSkipped(name)
	}) {
		return nil
	}
	selector, err := l.buildContext(ctx)
	if err != nil {
		return nil
	}
	packages := parallel.Map(treeDirs(root), func(dir string) *listed { return scanFolder(selector, module, dir) })
	packages = slices.DeleteFunc(packages, func(p *listed) bool { return p == nil })
	if len(packages) == 0 || slices.ContainsFunc(packages, func(p *listed) bool { return p.Error != nil }) {
		return nil
	}
	return &listing{Packages: packages}
}

// scanFolder returns nil if the module has no package in dir.
func scanFolder(selector *build.Context, module gomod.Module, dir string) *listed {
	pkg, err := selector.ImportDir(dir, 0)
	if _, empty := errors.AsType[*build.NoGoError](err); empty || !module.Holds(dir) {
		return nil
	}
	if err != nil {
		return &listed{Error: &listedError{Err: err.Error()}}
	}
	importPath, _ := module.ImportPath(dir)
	return &listed{
		ImportPath: importPath, Name: pkg.Name, Dir: dir, Module: &listedModule{Dir: module.Dir, Main: true},
		GoFiles: pkg.GoFiles, CgoFiles: pkg.CgoFiles, TestGoFiles: pkg.TestGoFiles, XTestGoFiles: pkg.XTestGoFiles,
	}
}

// buildContext asks the go command how it selects files.
func (l *Loader) buildContext(ctx context.Context) (*build.Context, error) {
	const format = `{{with context}}{{.Compiler}};{{.CgoEnabled}};{{join .BuildTags " "}} {{join .ToolTags " "}} {{join .ReleaseTags " "}}{{end}}`
	out, _, err := tool.Command{Dir: l.config.Dir}.Run(ctx, "go", slices.Concat([]string{"list", "-find", "-f", format}, l.buildFlags(), []string{"unsafe"})...)
	compiler, rest, _ := strings.Cut(string(out), ";")
	cgo, tags, _ := strings.Cut(rest, ";")
	return &build.Context{GOOS: l.env.GOOS, GOARCH: l.env.GOARCH, Compiler: compiler, CgoEnabled: cgo == "true", BuildTags: strings.Fields(tags)}, err
}
