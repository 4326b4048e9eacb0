package since

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/load"
	"github.com/apilint/apilint/internal/toplevel"
	"github.com/apilint/apilint/internal/upward"
)

// arrivals splits findings by whether their declaration is new to its package.
// Only those can have moved: the versions of an API repeat the same names.
func arrivals(findings []finding.Finding, base *load.Graph) (arrived, resident []finding.Finding) {
	roots, declared := rootsByDir(base), map[string]map[string]bool{}
	for _, f := range findings {
		dir := filepath.Dir(f.File)
		if declared[dir] == nil && roots[dir] != nil {
			declared[dir] = declaredNames(base, roots[dir])
		}
		if name, _, _ := strings.Cut(f.Symbol, "."); declared[dir][name] {
			resident = append(resident, f)
		} else {
			arrived = append(arrived, f)
		}
	}
	return arrived, resident
}

func rootsByDir(graph *load.Graph) map[string]*load.Package {
	roots := map[string]*load.Package{}
	for _, root := range graph.Roots {
		roots[root.Dir] = root
	}
	return roots
}

func declaredNames(graph *load.Graph, root *load.Package) map[string]bool {
	names := map[string]bool{}
	graph.Visit(root, false, func(unit analyze.Unit) {
		for _, file := range unit.Files {
			for _, name := range toplevel.Names(file) {
				names[name] = true
			}
		}
	})
	return names
}

// leftElsewhere returns the findings that have left packages which the patterns
// do not match, as when a folder was renamed and only its new name is linted.
func (b *Base) leftElsewhere(ctx context.Context, d *driver.Driver, head *driver.Result, base *load.Graph) []finding.Finding {
	matched, lostFiles := rootsByDir(base), map[string]bool{}
	for path := range b.undo {
		dir := filepath.Dir(path)
		inModule := func(p driver.Package) bool { return p.ModuleDir != "" && upward.Within(p.ModuleDir, dir) }
		if filepath.Ext(path) == ".go" && matched[dir] == nil && !exists(path) && slices.ContainsFunc(head.Packages, inModule) {
			lostFiles[dir] = true
		}
	}
	if len(lostFiles) == 0 {
		return nil
	}
	other := d.With(slices.Sorted(maps.Keys(lostFiles)))
	before, beforeErr := other.Lint(ctx, b.undo)
	after, afterErr := other.Lint(ctx, nil)
	if beforeErr != nil || afterErr != nil {
		return nil //nolint:nilerr // with nothing to pair them with, findings count as new
	}
	// What does not load now may still have its findings.
	broken := map[string]bool{}
	for _, p := range after.Packages {
		broken[p.Dir] = p.HasFiles() && len(p.Problems) > 0
	}
	left := without(finding.All(before.Reports()), finding.All(after.Reports()), inPackage)
	return slices.DeleteFunc(left, func(f finding.Finding) bool { return broken[filepath.Dir(f.File)] || !b.had(f.File) })
}
