// Package rule turns a check into an analyzer, and is the one way to report.
//
// A rule says what is wrong and where. Everything that decides whether the
// user hears of it happens here, inside the analyzer: generated and excluded
// files, kinds that are off, //apilint:ignore and the baseline. A host
// therefore cannot disagree with another about a finding.
//
// No rule may use analysis facts, or require an analyzer that does. One fact
// makes every host analyse every dependency from source.
package rule

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/help"
	"github.com/apilint/apilint/option"
)

// A Rule is one configured check.
type Rule struct {
	Name string

	// Source is the text of the rule's doc.go, whose package comment is the only
	// copy of its help.
	Source string

	Kinds []Kind

	// SyntaxOnly rules never touch types, so they run on code that does not compile.
	SyntaxOnly bool
	// ReadsTests rules also see _test.go files. They must be SyntaxOnly.
	ReadsTests bool

	Common option.Common
	// Symbols are all the symbols that the options name. One that its package
	// does not declare is an error.
	Symbols []option.Symbol

	Requires []*analysis.Analyzer
	Run      func(*Pass)
}

// A Kind is one class of a rule's findings, which the config can switch.
type Kind struct {
	Name         string
	OffByDefault bool
}

// Project is what the config says to every rule at once.
type Project struct {
	Dir         string // globs are relative to it; "" means the package's module
	Exclude     []option.Glob
	UnsafeFixes bool
	Baseline    map[string]bool // fingerprints
}

// Analyzer returns r as an analyzer, whose result is a [*finding.Report].
func (r Rule) Analyzer(project Project) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             r.Name,
		Doc:              help.Extract(r.Name, r.Source),
		URL:              help.URL(r.Name),
		Requires:         append([]*analysis.Analyzer{sourceAnalyzer}, r.Requires...),
		RunDespiteErrors: r.SyntaxOnly,
		ResultType:       reflect.TypeFor[*finding.Report](),
		Run: func(host *analysis.Pass) (any, error) {
			return r.run(host, project)
		},
	}
}

func (r Rule) run(host *analysis.Pass, project Project) (*finding.Report, error) {
	pass := newPass(host, r, project)
	if !r.SyntaxOnly {
		if err := checkSymbols(pass, r.Symbols); err != nil {
			return nil, err
		}
	}
	if len(pass.Files) > 0 {
		r.Run(pass)
	}
	return pass.finish(), pass.err
}

// KindNames lists every kind, on or off.
func (r Rule) KindNames() []string {
	var names []string
	for _, kind := range r.Kinds {
		names = append(names, kind.Name)
	}
	return names
}

func (r Rule) enabledKinds() []string {
	var names []string
	for _, kind := range r.Kinds {
		if on, set := r.Common.Kinds[kind.Name]; on || !set && !kind.OffByDefault {
			names = append(names, kind.Name)
		}
	}
	return names
}
