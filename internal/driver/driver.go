// Package driver lints packages for the standalone command: from the cache
// where it can, and on every core where it cannot.
package driver

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/cache"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/load"
	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/parallel"
)

// Config says what to lint and how.
type Config struct {
	load.Config
	// SuiteFor returns the analyzers for the package in a folder.
	SuiteFor func(dir string) (*analyze.Suite, error)
	// Progress, if set, is called from any goroutine as packages finish.
	Progress func(done, total int)
}

// A Driver lints one set of patterns, as they are on disk or under overlays.
type Driver struct {
	config Config
	loader *load.Loader
}

// New returns a driver.
func New(ctx context.Context, config Config) (*Driver, error) {
	loader, err := load.New(ctx, config.Config)
	return &Driver{config, loader}, err
}

// With returns a driver for other patterns.
func (d *Driver) With(patterns []string) *Driver {
	config := d.config
	config.Progress = nil
	return &Driver{config, d.loader.With(patterns)}
}

// A Result is what came of linting.
type Result struct {
	Graph    *load.Graph
	Packages []Package
}

// A Package is the result for one package.
type Package struct {
	*load.Package
	Reports  []*finding.Report
	Problems []finding.Problem
	Cached   bool
}

// Reports returns the reports of all packages.
func (r *Result) Reports() []*finding.Report {
	var reports []*finding.Report
	for _, p := range r.Packages {
		reports = append(reports, p.Reports...)
	}
	return reports
}

// Problems returns all that makes the result incomplete.
func (r *Result) Problems() []finding.Problem {
	problems := slices.Clone(r.Graph.Problems)
	for _, p := range r.Packages {
		problems = append(problems, p.Problems...)
	}
	return finding.Distinct(problems)
}

// Lint lints every package that the patterns match. changes may be nil.
func (d *Driver) Lint(ctx context.Context, changes overlay.Overlay) (*Result, error) {
	graph, err := d.Graph(ctx, changes)
	if err != nil {
		return nil, err
	}
	return d.LintRoots(graph, graph.Roots), nil
}

// Graph lists the packages, with their imports if any rule needs types.
func (d *Driver) Graph(ctx context.Context, changes overlay.Overlay) (*load.Graph, error) {
	here, err := d.config.SuiteFor(d.config.Dir)
	if err != nil {
		return nil, err
	}
	graph, err := d.loader.Graph(ctx, changes, here.NeedsTypes())
	if err != nil || here.NeedsTypes() || !slices.ContainsFunc(graph.Roots, d.needsTypes) {
		return graph, err
	}
	return d.loader.Graph(ctx, changes, true)
}

func (d *Driver) needsTypes(p *load.Package) bool {
	suite, err := d.suiteOf(p)
	return err == nil && suite.NeedsTypes()
}

func (d *Driver) suiteOf(p *load.Package) (*analyze.Suite, error) {
	// A package that was not found has no folder.
	return d.config.SuiteFor(cmp.Or(p.Dir, d.config.Dir))
}

// LintRoots lints some of a graph's roots.
func (d *Driver) LintRoots(graph *load.Graph, roots []*load.Package) *Result {
	var done atomic.Int64
	// One spare worker fills in while another waits for an import.
	packages := parallel.MapN(runtime.GOMAXPROCS(0)+1, roots, func(root *load.Package) Package {
		result := d.lint(graph, root)
		if d.config.Progress != nil {
			d.config.Progress(int(done.Add(1)), len(roots))
		}
		return result
	})
	d.loader.SaveNeeds()
	return &Result{graph, packages}
}

// An entry is what the cache holds for a package.
type entry struct {
	Reports   []*finding.Report
	Consulted cache.Key // of the other folders that the reports depend on
}

// entryKey fails while it is unknown which packages' types the root depends on.
func entryKey(graph *load.Graph, root *load.Package, suite *analyze.Suite) (key cache.Key, known bool) {
	known = root.Listed()
	if known && suite.NeedsTypes() {
		key, known = graph.TypesKey(root)
	}
	var h cache.Hash
	h.Add("reports", suite.Key)
	h.AddKey(root.SourceKey)
	h.AddKey(key)
	return h.Key(), known
}

func (d *Driver) lint(graph *load.Graph, root *load.Package) Package {
	result := Package{Package: root}
	suite, err := d.suiteOf(root)
	if err != nil {
		result.Problems = finding.ProblemsOf(err)
		return result
	}
	var stored entry
	key, known := entryKey(graph, root, suite)
	if known && cache.Get(d.config.Cache, key, &stored) && stored.Consulted == graph.FoldersKey(finding.Consulted(stored.Reports)) {
		result.Reports, result.Cached = stored.Reports, true
		return result
	}
	loadProblems := graph.Visit(root, suite.NeedsTypes(), func(unit analyze.Unit) {
		reports, err := suite.Run(unit)
		result.Reports = append(result.Reports, reports...)
		result.Problems = append(result.Problems, finding.ProblemsOf(err)...)
	})
	result.Problems = append(result.Problems, loadProblems...)
	key, known = entryKey(graph, root, suite)
	if consulted := finding.Consulted(result.Reports); known && len(result.Problems) == 0 && graph.Unchanged(consulted) {
		cache.Put(d.config.Cache, key, entry{result.Reports, graph.FoldersKey(consulted)})
	}
	return result
}
