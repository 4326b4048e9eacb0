package analyze

import (
	"go/types"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/finding"
)

func newRule(name string, run func(), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{Name: name, Requires: requires, ResultType: reflect.TypeFor[*finding.Report](), Run: func(*analysis.Pass) (any, error) {
		run()
		return &finding.Report{Rule: name}, nil
	}}
}

func TestAPanicCostsOnlyItsOwnRule(t *testing.T) {
	crashing := newRule("crashing", func() { panic("out of range") })
	suite := Suite{Analyzers: []*analysis.Analyzer{crashing, newRule("sound", func() {}), newRule("dependent", func() {}, crashing)}}
	reports, err := suite.Run(Unit{ID: "example.com/shop", Pkg: types.NewPackage("example.com/shop", "shop")})
	if len(reports) != 2 || reports[0].Rule != "sound" || reports[1].Rule != "dependent" {
		t.Errorf("got reports %v", reports)
	}
	for _, want := range []string{"rule crashing", "package example.com/shop", "out of range", "TestAPanicCostsOnlyItsOwnRule"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error %q lacks %q", err, want)
		}
	}
}
