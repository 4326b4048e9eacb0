package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/apilint/apilint/internal/baseline"
	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/load"
	"github.com/apilint/apilint/internal/upward"
	"github.com/apilint/apilint/internal/usertext"
)

func (s *session) writeBaselines(ctx context.Context) int {
	result, problems := s.lintForBaseline(ctx)
	s.progress.Stop()
	if ctx.Err() != nil {
		return exitInterrupted
	}
	if len(problems) > 0 {
		printProblems(s.workDir, problems)
		return exitStatus(errors.New("the run is incomplete, so no baseline was written"))
	}
	status := exitClean
	for _, covered := range s.baselines(result) {
		if err := s.update(covered); err != nil {
			printProblems(s.workDir, finding.ProblemsOf(err))
			status = exitIncomplete
		}
	}
	return status
}

func (s *session) lintForBaseline(ctx context.Context) (*driver.Result, []finding.Problem) {
	if err := s.open(ctx); err != nil {
		return nil, finding.ProblemsOf(err)
	}
	result, err := s.driver.Lint(ctx, nil)
	if err != nil {
		return nil, finding.ProblemsOf(err)
	}
	for _, pkg := range result.Packages {
		if pkg.IsFileList() {
			return nil, finding.ProblemsOf(errors.New("a baseline is made from whole packages; name folders and not files"))
		}
		if !pkg.Editable && pkg.HasFiles() {
			return nil, finding.ProblemsOf(fmt.Errorf("%s is not in a main module, so it cannot have a baseline", pkg.ID))
		}
	}
	return result, result.Problems()
}

func (s *session) update(covered coverage) error {
	name := usertext.Printable(upward.Relative(s.workDir, covered.Path))
	removed, added := covered.Prune(covered.run), 0
	if s.prune && removed == 0 {
		fmt.Fprintf(os.Stderr, "apilint: %s: nothing to remove\n", name)
		return nil
	}
	if !s.prune {
		added = covered.Accept(covered.run)
	}
	if err := covered.Save(); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "apilint: %s: %d added, %d removed, %d in all\n", name, added, removed, len(covered.Entries))
	return nil
}

// A coverage is a baseline and the part of a run that it applies to.
type coverage struct {
	*baseline.Baseline
	run *baseline.Run
}

// baselines groups the packages that loaded by their baseline. Those that have
// none yet get a new one at the root of their module.
func (s *session) baselines(result *driver.Result) []coverage {
	files := map[string]*baseline.Baseline{}
	reports := map[string][]*finding.Report{}
	for _, pkg := range result.Packages {
		found, err := s.finder.Find(cmp.Or(pkg.Dir, s.workDir))
		if err != nil || len(pkg.Problems) > 0 || pkg.IsFileList() {
			continue
		}
		file := found.Baseline
		if file.Path == "" {
			file = baseline.New(filepath.Join(cmp.Or(pkg.ModuleDir, s.workDir), baseline.FileName))
		}
		files[file.Path], reports[file.Path] = file, append(reports[file.Path], pkg.Reports...)
	}
	var trees []string
	for _, pattern := range s.patterns() {
		if root, ok := load.TreeRoot(s.workDir, pattern); ok {
			trees = append(trees, root)
		}
	}
	var all []coverage
	for _, path := range slices.Sorted(maps.Keys(files)) {
		all = append(all, coverage{files[path], baseline.NewRun(path, reports[path], trees)})
	}
	return all
}

func (s *session) countStale(result *driver.Result) (stale int) {
	for _, covered := range s.baselines(result) {
		for _, entry := range covered.Entries {
			if covered.run.Stale(entry) {
				stale++
			}
		}
	}
	return stale
}
