package baseline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/upward"
)

// A Run is what one run of apilint learnt about the code that a baseline covers.
type Run struct {
	dir      string // of the baseline
	trees    []string
	findings []finding.Finding
	found    map[string]finding.Finding // by fingerprint
	checked  map[check]bool
}

// A check is a kind of finding that was looked for in a file, in a package's
// folder, or (with no path) anywhere.
type check struct{ rule, kind, path string }

// NewRun sums up the reports for the baseline at path. trees are the folders
// that the run searched for packages.
func NewRun(path string, reports []*finding.Report, trees []string) *Run {
	r := &Run{dir: filepath.Dir(path), trees: trees, findings: finding.All(reports), found: map[string]finding.Finding{}, checked: map[check]bool{}}
	for _, f := range r.findings {
		r.found[f.Fingerprint] = f
	}
	for _, report := range reports {
		for _, kind := range report.Kinds {
			r.checked[check{report.Rule, kind, ""}] = true
			for _, file := range report.Files {
				r.checked[check{report.Rule, kind, file}] = true
				r.checked[check{report.Rule, kind, filepath.Dir(file)}] = true
			}
		}
	}
	return r
}

// Stale reports whether the run would have met an entry's finding, and did not.
// An entry for another platform's file, or a rule that is off, is not stale.
func (r *Run) Stale(e Entry) bool {
	_, found := r.found[e.Fingerprint]
	return !found && r.lookedAt(e)
}

// lookedAt reports whether the run checked an entry's file, or knows that it is gone.
func (r *Run) lookedAt(e Entry) bool {
	file := filepath.Join(r.dir, filepath.FromSlash(e.File))
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		return r.checked[check{e.Rule, e.Kind, file}]
	}
	dir := filepath.Dir(file)
	return r.checked[check{e.Rule, e.Kind, dir}] || r.checked[check{e.Rule, e.Kind, ""}] && r.sawDeleted(dir)
}

// sawDeleted reports whether the run looked for a package in dir and there is none.
func (r *Run) sawDeleted(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return filepath.Ext(entry.Name()) == ".go" }) &&
		slices.ContainsFunc(r.trees, func(tree string) bool { return upward.Within(tree, dir) })
}

// Prune removes the stale entries, and those that a merge has left twice. It
// returns their number.
func (b *Baseline) Prune(run *Run) int {
	before := len(b.Entries)
	b.Entries = slices.DeleteFunc(b.Entries, run.Stale)
	b.dropRepeats()
	return before - len(b.Entries)
}

// Accept adds an entry for each finding that has none, and returns their
// number. Entries whose code has moved get its present file. One for a file that
// the run did not see stays as it is: each platform may have the same mistake.
func (b *Baseline) Accept(run *Run) (added int) {
	listed := map[string]bool{}
	for i, e := range b.Entries {
		if f, ok := run.found[e.Fingerprint]; ok && (run.lookedAt(e) || e.File == upward.Relative(run.dir, f.File)) {
			b.Entries[i].File, listed[e.Fingerprint] = upward.Relative(run.dir, f.File), true
		}
	}
	for _, f := range run.findings {
		if !listed[f.Fingerprint] {
			b.Entries = append(b.Entries, Entry{File: upward.Relative(run.dir, f.File), Rule: f.Rule, Kind: f.Kind, Symbol: f.Symbol, Fingerprint: f.Fingerprint})
			added++
		}
	}
	b.dropRepeats()
	return added
}

func (b *Baseline) dropRepeats() {
	seen := map[[2]string]bool{}
	b.Entries = slices.DeleteFunc(b.Entries, func(e Entry) bool {
		key := [2]string{e.File, e.Fingerprint}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
