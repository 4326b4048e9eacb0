package load

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/apilint/apilint/internal/cache"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/parallel"
	"github.com/apilint/apilint/internal/upward"
)

// A Graph is the packages that the patterns match, and their imports.
type Graph struct {
	Roots    []*Package // imports before importers
	Problems []finding.Problem

	loader   *Loader
	files    overlay.Overlay
	packages map[string]*Package
}

// A Package is a node of a [Graph].
type Package struct {
	ID  string
	Dir string
	// ModuleDir is the root of the package's module, or "".
	ModuleDir string
	// Editable is set for a package of a main module, outside GOROOT and the module cache.
	Editable bool
	// Key covers all that loading the package depends on. Only roots have one.
	Key cache.Key
	// SourceKey is Key without the imports, for use with [Graph.TypesKey].
	SourceKey cache.Key

	meta *listed
	// ownKey covers the package's outline, and which packages its imports mean.
	ownKey cache.Key
	// outlineKey adds all that it imports, and neededKey only what the outline needs.
	outlineKey cache.Key
	neededKey  atomic.Pointer[cache.Key]
	// unlisted holds the go command's complaints about the package and its imports.
	unlisted []finding.Problem
	linked   bool
}

func (l *Loader) newGraph(result *listing, files overlay.Overlay) *Graph {
	g := &Graph{loader: l, files: files, packages: map[string]*Package{}}
	for _, pattern := range result.Unmatched {
		g.Problems = append(g.Problems, finding.Problem{Message: fmt.Sprintf("the pattern %s matches no packages", pattern)})
	}
	for _, p := range parallel.Map(result.Packages, g.newPackage) {
		g.packages[p.ID] = p
		if !p.meta.DepOnly {
			g.Roots = append(g.Roots, p)
		}
	}
	if l.env.OutsideModules() && slices.ContainsFunc(g.Roots, func(p *Package) bool { return p.meta.Error != nil }) {
		g.Problems = append(g.Problems, finding.Problem{Message: "there is no go.mod in or above " + l.config.Dir + "; run apilint in a module, or name one with -C"})
	}
	var settings cache.Hash
	settings.Add(fmt.Sprintf("%q", l.env))
	for _, path := range l.moduleFiles(result) {
		settings.AddKey(l.digestOf(path, files).content)
	}
	for _, root := range g.Roots {
		g.link(root)
		root.SourceKey = combine(root.SourceKey, root.ownKey, settings.Key())
		root.Key = combine(root.SourceKey, root.outlineKey)
	}
	return g
}

// newPackage returns a package whose keys cover its own files.
func (g *Graph) newPackage(meta *listed) *Package {
	l := g.loader
	p := &Package{ID: meta.ImportPath, Dir: meta.Dir, meta: meta}
	p.ModuleDir, p.Editable = l.moduleOf(meta)
	if meta.Error != nil {
		p.unlisted = []finding.Problem{l.listProblem(meta)}
	}
	var outlines, contents cache.Hash
	outlines.Add(p.ID, p.Dir, p.goVersion())
	if l.installed(meta) && !g.overlaid(meta) {
		outlines.AddKey(l.installedKey(meta))
	} else {
		for _, path := range meta.sources() {
			outlines.AddKey(l.digestOf(path, g.files).outline)
		}
	}
	if !meta.DepOnly {
		// A fix avoids the names that the files of other platforms declare.
		for _, path := range append(meta.allFiles(), meta.paths(meta.IgnoredGoFiles)...) {
			contents.Add(path)
			contents.AddKey(l.digestOf(path, g.files).content)
		}
	}
	p.ownKey, p.SourceKey = outlines.Key(), contents.Key()
	return p
}

// moduleOf returns the root of a package's module, and whether it is the user's own.
func (l *Loader) moduleOf(meta *listed) (dir string, editable bool) {
	installed := l.inInstalledTree(meta.Dir)
	if meta.Module != nil {
		return meta.Module.Dir, meta.Module.Main && !installed
	}
	if installed || meta.Dir == "" {
		return "", false
	}
	// The go command names no module for a list of files.
	module, err := gomod.Find(meta.Dir, os.ReadFile)
	mainDirs, _ := l.env.MainDirs() // a go.work that cannot be read fails the listing
	return module.Dir, err == nil && (len(mainDirs) == 0 || slices.Contains(mainDirs, module.Dir))
}

// IsFileList reports whether the user named files, which may be only part of a package.
func (p *Package) IsFileList() bool { return p.ID == "command-line-arguments" }

func (g *Graph) overlaid(meta *listed) bool {
	return len(g.files) > 0 && slices.ContainsFunc(meta.sources(), func(path string) bool {
		_, ok := g.files[path]
		return ok
	})
}

// link extends a package's outline key and problems over its imports. The go
// command puts an error on a member of every import cycle, where this stops.
func (g *Graph) link(p *Package) {
	if p.linked || p.meta.Error != nil {
		return
	}
	p.linked = true
	var own cache.Hash
	own.AddKey(p.ownKey)
	var keys []cache.Key
	for _, path := range p.meta.Imports {
		if imported := g.packages[path]; imported != nil {
			g.link(imported)
			own.Add(path, imported.meta.Name)
			keys = append(keys, imported.outlineKey)
			p.unlisted = append(p.unlisted, imported.unlisted...)
		}
	}
	p.ownKey = own.Key()
	p.outlineKey, p.unlisted = combine(append(keys, p.ownKey)...), finding.Distinct(p.unlisted)
}

func combine(keys ...cache.Key) cache.Key {
	var h cache.Hash
	for _, key := range keys {
		h.AddKey(key)
	}
	return h.Key()
}

// Listed reports whether the go command found p and all its imports in order.
func (p *Package) Listed() bool { return len(p.unlisted) == 0 }

// HasFiles reports whether the go command found any file for p.
func (p *Package) HasFiles() bool { return len(p.meta.allFiles()) > 0 }

func (p *Package) goVersion() string {
	if p.meta.Module == nil || p.meta.Module.GoVersion == "" {
		return ""
	}
	return "go" + p.meta.Module.GoVersion
}

var listPosition = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

func (l *Loader) listProblem(meta *listed) finding.Problem {
	problem := finding.Problem{Message: strings.TrimSpace(meta.Error.Err)}
	if problem.Message == "import cycle not allowed" {
		problem.Message += ": " + strings.Join(meta.Error.ImportStack, " imports ")
	}
	if m := listPosition.FindStringSubmatch(meta.Error.Pos); m != nil {
		problem.File = upward.Absolute(l.config.Dir, m[1])
		problem.Line, _ = strconv.Atoi(m[2])
		problem.Column, _ = strconv.Atoi(m[3])
	} else if !strings.Contains(problem.Message, meta.ImportPath) {
		problem.Message = meta.ImportPath + ": " + problem.Message
	}
	return problem
}
