package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/fix"
	"github.com/apilint/apilint/internal/output"
	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/patch"
	"github.com/apilint/apilint/internal/since"
	"github.com/apilint/apilint/internal/upward"
)

// An outcome is what a lint run has to say.
type outcome struct {
	result       *driver.Result // nil if nothing could be linted
	findings     []finding.Finding
	changes      []patch.Change
	problems     []finding.Problem
	baseProblems []finding.Problem
}

func (s *session) lint(ctx context.Context) int {
	var o outcome
	err := s.gather(ctx, &o)
	s.progress.Stop()
	if ctx.Err() != nil {
		return exitInterrupted
	}
	if o.result != nil {
		o.problems = append(o.result.Problems(), o.problems...)
	}
	o.problems = append(o.problems, finding.ProblemsOf(err)...)
	o.problems = append(o.problems, finding.ProblemsOf(s.printResults(o))...)
	s.printMessages(o)
	s.cache.Trim()
	switch {
	case len(o.problems) > 0:
		return exitIncomplete
	case len(o.findings) > 0 || s.diff && len(o.changes) > 0:
		return exitFindings
	}
	return exitClean
}

func (s *session) gather(ctx context.Context, o *outcome) error {
	if err := s.open(ctx); err != nil {
		return err
	}
	check, err := s.newCheck(ctx, o)
	if err != nil {
		return err
	}
	if !s.fix && !s.diff {
		o.result, o.findings, err = check(ctx, nil)
		return err
	}
	plan, err := fix.NewPlan(ctx, check)
	if err != nil {
		return err
	}
	if !s.diff {
		err = plan.Write(ctx)
	}
	o.result, o.findings, o.changes, o.problems = plan.Result, plan.Left, plan.Changes(), plan.Problems
	return err
}

func (s *session) newCheck(ctx context.Context, o *outcome) (check fix.Check, err error) {
	var base *since.Base
	if s.since != "" {
		base, err = since.Open(ctx, s.workDir, s.since)
	}
	return func(ctx context.Context, changes overlay.Overlay) (*driver.Result, []finding.Finding, error) {
		result, err := s.driver.Lint(ctx, changes)
		if err != nil {
			return nil, nil, err
		}
		if base == nil {
			return result, finding.Shown(result.Reports()), nil
		}
		comparison := base.Compare(ctx, s.driver, result)
		o.baseProblems = comparison.BaseProblems
		return result, comparison.New, nil
	}, err
}

func (s *session) printResults(o outcome) error {
	if s.diff {
		var diff strings.Builder
		for _, change := range o.changes {
			name := upward.Relative(s.workDir, change.Path)
			diff.WriteString(change.Diff("a/"+name, "b/"+name))
		}
		_, err := os.Stdout.WriteString(diff.String())
		return err
	}
	return s.format.Print(os.Stdout, output.Document{
		Findings: o.findings, Problems: o.problems,
		WorkDir: s.workDir, Version: version(), Rules: allRules(),
		Terminal: output.IsTerminal(os.Stdout), Colour: output.WantsColour(os.Stdout),
	})
}

func (s *session) printMessages(o outcome) {
	printProblems(s.workDir, o.problems)
	if len(o.baseProblems) > 0 {
		fmt.Fprintln(os.Stderr, "apilint: part of the merge base does not load, so findings there count as new:")
		fmt.Fprint(os.Stderr, output.Describe("apilint:   at the base, ", s.workDir, o.baseProblems[0]))
	}
	if o.result == nil {
		return
	}
	reports := o.result.Reports()
	shown := len(finding.Shown(reports))
	summary := output.Summary{
		Findings: len(o.findings), Editable: fix.Editable(o.result, o.findings), Problems: len(o.problems),
		Baselined: len(finding.All(reports)) - shown, Stale: s.countStale(o.result), Old: shown - len(o.findings),
		FixedFiles: len(o.changes), DryRun: s.diff,
	}
	for _, pkg := range o.result.Packages {
		if pkg.HasFiles() {
			summary.Packages++
		}
	}
	for _, change := range o.changes {
		summary.Fixed += change.Fixes
	}
	fmt.Fprintln(os.Stderr, "apilint:", summary)
}
