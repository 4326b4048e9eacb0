package authzdecision

import (
	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

const (
	kindIgnored   = "ignored"
	kindConflated = "conflated"
)

// Analyzer is the rule with its default options.
var Analyzer = New(Options{})

// New returns the rule as an analyzer for any go/analysis driver.
func New(options Options) *analysis.Analyzer { return options.Rule().Analyzer(rule.Project{}) }

// Options configures the rule.
type Options struct {
	option.Common `yaml:",inline"`
}

// Rule describes the configured rule to the suite.
func (o Options) Rule() rule.Rule {
	return rule.Rule{
		Name:   "authzdecision",
		Source: source,
		Kinds:  []rule.Kind{{Name: kindIgnored}, {Name: kindConflated, OffByDefault: true}},
		Common: o.Common,
		Run:    run,
	}
}

func run(pass *rule.Pass) {
	values := flow.NewValues(pass)
	if symbol.ImportsUnder(pass, "k8s.io/apiserver/", "k8s.io/api/authorization/") {
		checkCallers(pass, values)
	}
	checkAuthorizeFuncs(pass, values)
}
