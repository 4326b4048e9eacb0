package earlyreturn_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/apilint/apilint/analyzers/earlyreturn"
	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/internal/ruletest"
	"github.com/apilint/apilint/option"
)

func TestFindings(t *testing.T) {
	t.Parallel()
	ruletest.Run(t, earlyreturn.Options{}.Rule(), "earlyreturn", "./kinds", "./guards", "./advice")
}

func TestFixes(t *testing.T) {
	t.Parallel()
	ruletest.RunWithFixes(t, earlyreturn.Options{}.Rule(), "earlyreturn", "./fix", "./aggregate")
}

func TestNoFixWithoutProof(t *testing.T) {
	t.Parallel()
	runWithoutFixes(t, "earlyreturn", "./nofix")
}

func TestNoJoinBeforeGo120(t *testing.T) {
	t.Parallel()
	runWithoutFixes(t, "earlyreturn/old", ".")
}

func runWithoutFixes(t *testing.T, module, pattern string) {
	t.Helper()
	analyzer := earlyreturn.Options{}.Rule().Analyzer(rule.Project{UnsafeFixes: true})
	for _, result := range analysistest.Run(t, ruletest.Dir(t, module), analyzer, pattern) {
		for _, diagnostic := range result.Action.Diagnostics {
			if len(diagnostic.SuggestedFixes) > 0 {
				t.Errorf("has a fix: %s", diagnostic.Message)
			}
		}
	}
}

func TestOptions(t *testing.T) {
	t.Parallel()
	const pkg = "example.com/earlyreturn/configured"
	options := earlyreturn.Options{
		Validators:  []option.Symbol{pkg + ".Config.Check"},
		Aggregators: []option.Symbol{pkg + "/errs.Combine", pkg + "/errs.Note"},
	}
	ruletest.RunWithFixes(t, options.Rule(), "earlyreturn", "./configured")
}
