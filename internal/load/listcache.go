package load

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/apilint/apilint/internal/cache"
	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/parallel"
	"github.com/apilint/apilint/internal/upward"
)

// A cachedListing is valid for as long as what the go command read to make it
// has the same stamp. Listing is most of the time of a run that finds
// everything else in the cache.
type cachedListing struct {
	Listing *listing
	Stamp   cache.Key
}

func (l *Loader) list(ctx context.Context, files overlay.Overlay, withImports bool) (*listing, error) {
	if l.onDisk != nil && l.onDisk.WithImports == withImports && l.keepsHeaders(files) {
		return l.onDisk, nil
	}
	if len(files) > 0 {
		return l.goList(ctx, files, withImports)
	}
	var err error
	l.onDisk, err = l.listDisk(ctx, withImports)
	return l.onDisk, err
}

// keepsHeaders reports whether the go command would see no change in files.
func (l *Loader) keepsHeaders(files overlay.Overlay) bool {
	for path := range files {
		if l.digestOf(path, files).header != l.digestOf(path, nil).header {
			return false
		}
	}
	return true
}

func (l *Loader) listDisk(ctx context.Context, withImports bool) (*listing, error) {
	if !withImports {
		if scanned := l.scan(ctx); scanned != nil {
			return scanned, nil
		}
	}
	if l.config.Cache == nil || slices.ContainsFunc(l.config.Patterns, l.searchesModules) {
		return l.goList(ctx, nil, withImports)
	}
	var h cache.Hash
	h.Add("listing", fmt.Sprint(withImports), fmt.Sprintf("%q", l.env), l.config.Dir, l.config.Tags)
	h.Add(l.config.Patterns...)
	started := time.Now()
	var cached cachedListing
	if cache.Get(l.config.Cache, h.Key(), &cached) && l.stamp(cached.Listing, l.inputsOf(cached.Listing)) == cached.Stamp {
		return cached.Listing, nil
	}
	result, err := l.goList(ctx, nil, withImports)
	if err != nil || slices.ContainsFunc(result.Packages, func(p *listed) bool { return p.Error != nil }) {
		return result, err
	}
	// What changed while the go command ran must not be stamped as what it saw.
	inputs := l.inputsOf(result)
	if stamp := l.stamp(result, inputs); !modifiedSince(started, inputs) {
		cache.Put(l.config.Cache, h.Key(), cachedListing{result, stamp})
	}
	return result, nil
}

// searchesModules reports whether a pattern can match packages in places that
// its spelling does not give away, as "all" and "example.com/..." can.
func (l *Loader) searchesModules(pattern string) bool {
	_, isTree := TreeRoot(l.config.Dir, pattern)
	return !isTree && (strings.Contains(pattern, "...") || !isLocal(pattern))
}

// inputsOf returns the files, installed packages aside, that the go command
// reads or looks for to make a listing.
func (l *Loader) inputsOf(result *listing) []string {
	dirs := map[string]bool{}
	inputs := l.moduleFiles(result)
	for _, p := range result.Packages {
		if !l.installed(p) {
			dirs[p.Dir] = true
		}
	}
	for _, root := range l.searchedTrees() {
		for _, dir := range treeDirs(root) {
			dirs[dir] = true
		}
	}
	// A go.mod in any folder above a package takes it into another module.
	above := map[string]bool{}
	for dir := range dirs {
		for parent := range upward.Dirs(dir) {
			if above[parent] {
				break
			}
			above[parent] = true
			inputs = append(inputs, filepath.Join(parent, "go.mod"))
		}
	}
	inputs = append(inputs, sourcesInAll(slices.Collect(maps.Keys(dirs)))...)
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

// searchedTrees returns the folders below which the patterns look for packages.
// A workspace's module may lie where a walk from above does not go.
func (l *Loader) searchedTrees() []string {
	modules, _ := l.env.MainDirs() // a go.work that cannot be read fails the listing
	var trees []string
	for _, pattern := range l.config.Patterns {
		if root, ok := TreeRoot(l.config.Dir, pattern); ok {
			trees = append(trees, root)
			trees = append(trees, modulesBelow(root, modules)...)
		}
	}
	return trees
}

// moduleFiles returns the files that say which modules are in use.
func (l *Loader) moduleFiles(result *listing) []string {
	var paths []string
	dirs, _ := l.env.MainDirs() // a go.work that cannot be read fails the listing
	if l.env.InWorkspace() {
		paths = append(paths, l.env.GOWORK, l.env.GOWORK+".sum")
		dirs = append(dirs, filepath.Dir(l.env.GOWORK))
	}
	for _, dir := range dirs {
		paths = append(paths, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"), gomod.VendorList(dir))
	}
	for _, p := range result.Packages {
		if p.Module != nil && p.Module.GoMod != "" && !l.installed(p) {
			paths = append(paths, upward.Absolute(l.config.Dir, p.Module.GoMod))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// treeDirs returns the folders in which root/... looks for packages, and those
// of nested modules.
func treeDirs(root string) []string {
	var dirs []string
	// The separator makes the walk follow a root that is a link. A folder that
	// cannot be read fails the listing.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || !entry.IsDir() {
			return nil
		}
		path, name := filepath.Clean(path), entry.Name()
		if path != root && isSkipped(name) {
			return filepath.SkipDir
		}
		dirs = append(dirs, path)
		if path != root && name == "vendor" {
			return filepath.SkipDir
		}
		return nil
	})
	return dirs
}

// sourceExtensions are Go's own, and those that make the go command refuse a
// package that does not use cgo.
var sourceExtensions = []string{".go", ".c", ".cc", ".cpp", ".cxx", ".m", ".f", ".F", ".for", ".f90", ".s", ".S", ".sx"}

func sourcesInAll(dirs []string) []string { return slices.Concat(parallel.Map(dirs, sourcesIn)...) }

func sourcesIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // a folder that is gone has no files, which changes the stamp
	var paths []string
	for _, entry := range entries {
		if slices.Contains(sourceExtensions, filepath.Ext(entry.Name())) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

func (l *Loader) stamp(result *listing, inputs []string) cache.Key {
	var h cache.Hash
	h.Add(inputs...)
	for _, d := range parallel.Map(inputs, func(path string) digest { return l.digestOf(path, nil) }) {
		h.AddKey(d.header)
	}
	installed := slices.DeleteFunc(slices.Clone(result.Packages), func(p *listed) bool { return !l.installed(p) })
	for _, key := range parallel.Map(installed, l.installedKey) {
		h.AddKey(key)
	}
	return h.Key()
}

func modifiedSince(started time.Time, paths []string) bool {
	now := time.Now()
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && !info.ModTime().Before(started) && !info.ModTime().After(now)
	})
}
