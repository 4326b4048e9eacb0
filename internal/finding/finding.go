// Package finding describes what the rules found, as plain data.
//
// It is the only language that the half of apilint that judges code shares
// with the half that loads, caches, patches and prints.
package finding

import (
	"cmp"
	"iter"
	"slices"
)

// A Location is a physical place in a file. Lines and columns start at 1, and
// columns count bytes.
type Location struct {
	File   string // absolute
	Line   int
	Column int
}

// Compare orders locations by file, then by position.
func (l Location) Compare(other Location) int {
	return cmp.Or(cmp.Compare(l.File, other.File), cmp.Compare(l.Line, other.Line), cmp.Compare(l.Column, other.Column))
}

// A Finding is one mistake.
type Finding struct {
	Location
	EndColumn int // on the same line; 0 if the mistake runs past its end

	Rule    string
	Kind    string
	Symbol  string
	Message string

	// Identity says which mistake this is, wherever the code stands. Copies of
	// one mistake share it.
	Identity string
	// Fingerprint is Identity made unique by the package and a count.
	Fingerprint string

	Baselined bool // listed in the baseline, and so not shown
	Fix       *Fix
}

// Text is the message as every line-oriented host shows it.
func (f Finding) Text() string { return f.Message + " (" + f.Rule + ")" }

// Sort puts findings in the order in which they are printed.
func Sort(findings []Finding) {
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.Compare(b.Location), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
}

// ByFile yields the findings of each file. They must be in order.
func ByFile(findings []Finding) iter.Seq[[]Finding] {
	return func(yield func([]Finding) bool) {
		for rest := findings; len(rest) > 0; {
			n := slices.IndexFunc(rest, func(f Finding) bool { return f.File != rest[0].File })
			if n < 0 {
				n = len(rest)
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// A Report is the result of one rule on one package.
type Report struct {
	Rule     string
	Kinds    []string // the kinds that were on
	Files    []string // the files that the rule checked
	Findings []Finding

	// UsedDirectives are the //apilint:ignore comments that silenced something.
	UsedDirectives []Location

	// Consulted are the folders of the other packages whose source the rule read.
	// A package's cache key does not cover their comments.
	Consulted []string
}

// Shown returns, in order, the findings that the baseline does not hide.
func Shown(reports []*Report) []Finding {
	return slices.DeleteFunc(All(reports), func(f Finding) bool { return f.Baselined })
}

// All returns every finding of the reports, in order.
func All(reports []*Report) []Finding {
	var all []Finding
	for _, report := range reports {
		all = append(all, report.Findings...)
	}
	Sort(all)
	return all
}

// Consulted returns the other folders that any of the reports depends on.
func Consulted(reports []*Report) []string {
	var dirs []string
	for _, report := range reports {
		dirs = append(dirs, report.Consulted...)
	}
	return dirs
}
