package deleteresult

import (
	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

const (
	kindResponse  = "response"
	kindTombstone = "tombstone"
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
		Name:   "deleteresult",
		Source: source,
		Kinds:  []rule.Kind{{Name: kindResponse}, {Name: kindTombstone}},
		Common: o.Common,
		Run:    run,
	}
}

func run(pass *rule.Pass) {
	if !symbol.ImportsUnder(pass, "k8s.io/", "sigs.k8s.io/controller-runtime") {
		return
	}
	values := flow.NewValues(pass)
	checkResponses(pass, values)
	checkTombstones(pass, values)
}
