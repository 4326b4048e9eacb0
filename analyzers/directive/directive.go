package directive

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/internal/spell"
	"github.com/apilint/apilint/option"
)

const name = "directive"

const (
	kindSpaced  = "spaced"
	kindUnknown = "unknown"
	kindReason  = "reason"
	kindUnused  = "unused"
)

// Options configures the rule.
type Options struct {
	option.Common `yaml:",inline"`
}

// Rule describes the configured rule to the suite. Unlike the other rules it
// cannot stand alone: it must know the names of them all, and see the results
// of those that run.
func (o Options) Rule(known []string, running []*analysis.Analyzer) rule.Rule {
	return rule.Rule{
		Name:       name,
		Source:     source,
		Kinds:      []rule.Kind{{Name: kindSpaced}, {Name: kindUnknown}, {Name: kindReason}, {Name: kindUnused}},
		SyntaxOnly: true,
		ReadsTests: true,
		Common:     o.Common,
		Requires:   running,
		Run:        func(pass *rule.Pass) { run(pass, known, usageOf(pass, running)) },
	}
}

// usage is what the other rules did with the package's directives.
type usage struct {
	checked map[[2]string]bool // rule and file
	used    map[finding.Location]bool
}

func usageOf(pass *rule.Pass, running []*analysis.Analyzer) usage {
	u := usage{checked: map[[2]string]bool{}, used: map[finding.Location]bool{}}
	for _, analyzer := range running {
		report, ran := pass.ResultOf[analyzer].(*finding.Report)
		if !ran {
			continue
		}
		for _, file := range report.Files {
			u.checked[[2]string{report.Rule, file}] = true
		}
		for _, location := range report.UsedDirectives {
			u.used[location] = true
		}
	}
	return u
}

func run(pass *rule.Pass, known []string, u usage) {
	for _, file := range pass.Files {
		for _, d := range file.Directives {
			ran := u.checked[[2]string{d.Rule, file.Path}]
			kind, problem := judge(d, known, ran && !u.used[file.Location(d.Comment.Pos())])
			if kind == "" && !ran {
				pass.NotFullyChecked(file)
			}
			if kind == "" {
				continue
			}
			symbol := pass.SymbolAt(d.Comment.Pos())
			pass.Report(rule.Finding{
				Kind: kind, Pos: d.Comment.Pos(), End: d.Comment.End(), Symbol: symbol, Detail: d.Rule,
				Message: fmt.Sprintf("%s: the apilint:ignore directive %s", symbol, problem),
			})
		}
	}
}

func judge(d rule.Directive, known []string, unused bool) (kind, problem string) {
	switch {
	case d.Spaced:
		return kindSpaced, "has a space after // and silences nothing; remove the space"
	case d.Rule == "":
		return kindUnknown, "names no rule; write //apilint:ignore RULE reason"
	case !slices.Contains(known, d.Rule):
		return kindUnknown, fmt.Sprintf("names the unknown rule %q; %s", d.Rule, spell.Hint(d.Rule, known))
	case d.Reason == "":
		return kindReason, fmt.Sprintf("gives no reason and silences nothing; say after %s why the code is right", d.Rule)
	case unused:
		return kindUnused, fmt.Sprintf("silences no %s finding; remove it, or move it to the line that it is for", d.Rule)
	}
	return "", ""
}
