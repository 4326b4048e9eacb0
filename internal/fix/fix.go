// Package fix carries out -fix: it applies fixes in memory, lints the result,
// and repeats until nothing is left to apply. Only then is anything written,
// so a second run changes nothing and code that loaded still does.
package fix

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/patch"
	"github.com/apilint/apilint/internal/safefile"
)

// maxRounds ends the work should two fixes ever undo each other.
const maxRounds = 10

// A Check lints the tree under an overlay, and picks the findings to show.
type Check func(ctx context.Context, changes overlay.Overlay) (*driver.Result, []finding.Finding, error)

// A Plan is a set of changes that has been checked but not written.
type Plan struct {
	Result   *driver.Result    // of the tree with the changes
	Left     []finding.Finding // in that tree
	Problems []finding.Problem

	check   Check
	changes map[string]patch.Change
	barred  map[string]bool // files in which fixes failed
}

// NewPlan works out the changes.
func NewPlan(ctx context.Context, check Check) (*Plan, error) {
	p := &Plan{check: check, changes: map[string]patch.Change{}, barred: map[string]bool{}}
	if err := p.recheck(ctx); err != nil {
		return nil, err
	}
	for range maxRounds {
		round, err := patch.Changes(p.fixable(), p.Result.Graph.ReadFile)
		if err != nil || len(round) == 0 {
			return p, err
		}
		if err := p.try(ctx, round); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Changes returns the changes in the order of their paths.
func (p *Plan) Changes() []patch.Change {
	return slices.SortedFunc(maps.Values(p.changes), func(a, b patch.Change) int { return cmp.Compare(a.Path, b.Path) })
}

func (p *Plan) recheck(ctx context.Context) (err error) {
	files := overlay.Overlay{}
	for path, change := range p.changes {
		files[path] = change.After
	}
	p.Result, p.Left, err = p.check(ctx, files)
	return err
}

func (p *Plan) fixable() []finding.Finding {
	return slices.DeleteFunc(Editable(p.Result, p.Left), func(f finding.Finding) bool { return p.barred[f.File] })
}

// try adds a round of changes, less those whose package they break.
func (p *Plan) try(ctx context.Context, round []patch.Change) error {
	before := byDir(p.Result)
	for _, change := range round {
		if earlier, ok := p.changes[change.Path]; ok {
			change.Before, change.Fixes = earlier.Before, earlier.Fixes+change.Fixes
		}
		p.changes[change.Path] = change
	}
	if err := p.recheck(ctx); err != nil {
		return err
	}
	after, planned := byDir(p.Result), len(p.changes)
	for _, change := range round {
		dir := filepath.Dir(change.Path)
		if broken := after[dir].Problems; len(broken) > len(before[dir].Problems) {
			p.drop(change.Path, fmt.Errorf("%s was left alone, because its package would not load with the fixes: %s", change.Path, broken[0].Message))
		}
	}
	if len(p.changes) == planned {
		return nil
	}
	return p.recheck(ctx)
}

func (p *Plan) drop(path string, reason error) {
	delete(p.changes, path)
	p.barred[path] = true
	p.Problems = append(p.Problems, finding.ProblemsOf(reason)...)
}

func byDir(result *driver.Result) map[string]driver.Package {
	packages := map[string]driver.Package{}
	for _, pkg := range result.Packages {
		packages[pkg.Dir] = pkg
	}
	return packages
}

// Write writes the changes. One that cannot be written leaves the plan, with a
// problem, and its findings return to Left.
func (p *Plan) Write(ctx context.Context) error {
	changes := p.Changes()
	for _, change := range changes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := safefile.Replace(change.Path, change.Before, change.After); err != nil {
			p.drop(change.Path, err)
		}
	}
	if len(p.changes) == len(changes) {
		return nil
	}
	return p.recheck(ctx)
}
