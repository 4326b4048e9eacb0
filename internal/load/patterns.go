package load

import (
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/upward"
)

// An expansion is a user's pattern and what the go command is asked in its place.
type expansion struct {
	pattern string
	parts   []string
}

type expansions []expansion

// TreeRoot returns the absolute folder of a pattern of the form DIR/... .
func TreeRoot(workDir, pattern string) (string, bool) {
	dir, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	if !ok || strings.Contains(dir, "...") || !isLocal(dir) {
		return "", false
	}
	return upward.Absolute(workDir, dir), true
}

func isLocal(pattern string) bool { return build.IsLocalImport(pattern) || filepath.IsAbs(pattern) }

// expandPatterns makes DIR/... cover the workspace's modules below DIR, at
// whose borders the go command would stop.
func (l *Loader) expandPatterns(files overlay.Overlay) (expansions, error) {
	var modules []string
	if l.env.InWorkspace() {
		var err error
		// An overlay may have removed the file.
		if modules, err = gomod.WorkspaceDirs(l.env.GOWORK, files.ReadFile); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	var result expansions
	for _, pattern := range l.config.Patterns {
		result = append(result, expansion{pattern, l.expand(pattern, modules)})
	}
	return result, nil
}

func (l *Loader) expand(pattern string, modules []string) []string {
	root, ok := TreeRoot(l.config.Dir, pattern)
	if !ok {
		return []string{pattern}
	}
	var parts []string
	for _, module := range modulesBelow(root, modules) {
		parts = append(parts, wholeModule(module))
	}
	if parts == nil {
		return []string{pattern}
	}
	if slices.ContainsFunc(modules, func(module string) bool { return upward.Within(module, root) }) {
		parts = append(parts, filepath.Join(root, "..."))
	}
	return parts
}

func modulesBelow(root string, modules []string) []string {
	return slices.DeleteFunc(slices.Clone(modules), func(module string) bool { return module == root || !upward.Within(root, module) })
}

// wholeModule returns a pattern for a module's packages. By its folder, the go
// command would skip one in _tools.
func wholeModule(dir string) string {
	if module, err := gomod.Find(dir, os.ReadFile); err == nil && module.Dir == dir && isSkipped(filepath.Base(dir)) {
		return module.Path + "/..."
	}
	return filepath.Join(dir, "...")
}

// isSkipped reports whether DIR/... passes over a folder of this name.
func isSkipped(name string) bool { return name[0] == '.' || name[0] == '_' || name == "testdata" }

func (es expansions) all() []string {
	var all []string
	for _, e := range es {
		all = append(all, e.parts...)
	}
	return all
}

// The go command only warns of such a pattern, and exits with success.
var noMatchWarning = regexp.MustCompile(`(?m)warning: (".*") matched no packages`)

// unmatched returns the user's patterns that matched nothing.
func (es expansions) unmatched(stderr []byte) []string {
	var warned []string
	for _, match := range noMatchWarning.FindAllSubmatch(stderr, -1) {
		if pattern, err := strconv.Unquote(string(match[1])); err == nil {
			warned = append(warned, pattern)
		}
	}
	// One empty module among several is no mistake.
	var unmatched []string
	excused := map[string]bool{}
	for _, e := range es {
		if len(e.parts) == 1 && e.parts[0] == e.pattern {
			continue
		}
		for _, part := range e.parts {
			excused[part] = true
		}
		if !slices.ContainsFunc(e.parts, func(part string) bool { return !slices.Contains(warned, part) }) {
			unmatched = append(unmatched, e.pattern)
		}
	}
	return append(unmatched, slices.DeleteFunc(warned, func(pattern string) bool { return excused[pattern] })...)
}
