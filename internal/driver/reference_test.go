package driver_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/apilint/apilint/internal/cache"
	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/load"
	"github.com/apilint/apilint/internal/project"
	"github.com/apilint/apilint/internal/ruletest"
)

var (
	module  = flag.String("module", "", "compare on the module in this folder, in place of the fixtures")
	pattern = flag.String("pattern", "./...", "the packages to compare on")
)

// The loader, cold and warm, must give what go/packages and x/tools' own
// driver give from complete, type-checked source.
func TestSameFindingsAsTheReference(t *testing.T) {
	dirs := []string{*module}
	if *module == "" {
		dirs = []string{ruletest.Dir(t, "intwidth"), ruletest.Dir(t, "doccomment")}
		if !testing.Short() {
			dirs = append(dirs, ruletest.Dir(t, "swallowederr"), ruletest.Dir(t, "../examples/operator"))
		}
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Setenv("APILINT_CACHE", t.TempDir())
			want := describe(reference(t, dir))
			t.Logf("%d findings", strings.Count(want, "\n"))
			for _, warm := range []bool{false, true} {
				result := lint(t, dir)
				if got := describe(result.Reports()); got != want || want == "" {
					t.Errorf("warm=%v:\n%s", warm, udiff.Unified("reference", "loader", want, got))
				}
				if slices.ContainsFunc(result.Packages, func(p driver.Package) bool { return p.Cached }) != warm {
					t.Errorf("warm=%v, but the cache says otherwise", warm)
				}
			}
		})
	}
}

func lint(t testing.TB, dir string) *driver.Result {
	config := load.Config{Dir: dir, Patterns: []string{*pattern}, Cache: cache.Open()}
	d, err := driver.New(t.Context(), driver.Config{Config: config, SuiteFor: new(project.Finder).Suite})
	if err != nil {
		t.Fatal(err)
	}
	result, err := d.Lint(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if problems := result.Problems(); len(problems) > 0 {
		t.Fatal(problems)
	}
	return result
}

func reference(t *testing.T, dir string) []*finding.Report {
	suite, err := new(project.Finder).Suite(dir)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule, Tests: true}, *pattern)
	if err != nil {
		t.Fatal(err)
	}
	graph, err := checker.Analyze(suite.Analyzers, loaded, nil)
	if err != nil {
		t.Fatal(err)
	}
	var reports []*finding.Report
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Fatalf("%s: %v", action, action.Err)
		}
		reports = append(reports, action.Result.(*finding.Report))
	}
	return reports
}

// describe gives each finding once, though the reference meets it again in
// the package's test variant.
func describe(reports []*finding.Report) string {
	var lines []string
	for _, f := range finding.All(reports) {
		lines = append(lines, fmt.Sprintf("%v %s %s %s %v\n", f.Location, f.Kind, f.Fingerprint, f.Text(), f.Fix))
	}
	return strings.Join(slices.Compact(lines), "")
}
