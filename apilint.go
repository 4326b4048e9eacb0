// Package apilint is a linter suite for Kubernetes-style APIs, controllers and
// servers.
//
// [Analyzers] returns the whole suite for any go/analysis driver. Each rule is
// also a package of its own under analyzers/.
package apilint

import (
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/analyzers/authzdecision"
	"github.com/apilint/apilint/analyzers/deleteresult"
	"github.com/apilint/apilint/analyzers/directive"
	"github.com/apilint/apilint/analyzers/doccomment"
	"github.com/apilint/apilint/analyzers/earlyreturn"
	"github.com/apilint/apilint/analyzers/intwidth"
	"github.com/apilint/apilint/analyzers/statuserr"
	"github.com/apilint/apilint/analyzers/swallowederr"
	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/internal/spell"
	"github.com/apilint/apilint/internal/yamlcheck"
)

// Rules holds the options of each rule. A rule joins the suite by having a
// field here.
type Rules struct {
	SwallowedErr  swallowederr.Options  `yaml:"swallowederr,omitempty"`
	DocComment    doccomment.Options    `yaml:"doccomment,omitempty"`
	IntWidth      intwidth.Options      `yaml:"intwidth,omitempty"`
	EarlyReturn   earlyreturn.Options   `yaml:"earlyreturn,omitempty"`
	StatusErr     statuserr.Options     `yaml:"statuserr,omitempty"`
	DeleteResult  deleteresult.Options  `yaml:"deleteresult,omitempty"`
	AuthzDecision authzdecision.Options `yaml:"authzdecision,omitempty"`
	Directive     directive.Options     `yaml:"directive,omitempty"`
}

// Analyzers returns an analyzer for each rule that config enables. The zero
// Config enables them all.
func Analyzers(config Config) ([]*analysis.Analyzer, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	project := rule.Project{Dir: config.Dir, Exclude: config.Exclude, UnsafeFixes: config.UnsafeFixes, Baseline: map[string]bool{}}
	for _, fingerprint := range config.Baseline {
		project.Baseline[fingerprint] = true
	}
	var analyzers []*analysis.Analyzer
	for _, options := range reflect.ValueOf(config.Rules).Fields() {
		if r := describe(options, analyzers); r.Common.On() {
			analyzers = append(analyzers, r.Analyzer(project))
		}
	}
	return analyzers, nil
}

// describe returns the rule that a field of [Rules] configures.
func describe(options reflect.Value, earlier []*analysis.Analyzer) rule.Rule {
	if options, ok := reflect.TypeAssert[directive.Options](options); ok {
		return options.Rule(RuleNames(), slices.Clone(earlier))
	}
	return options.Interface().(interface{ Rule() rule.Rule }).Rule()
}

// RuleNames lists every rule of the suite.
func RuleNames() []string {
	var names []string
	for field := range reflect.TypeFor[Rules]().Fields() {
		names = append(names, yamlcheck.Key(field))
	}
	return names
}

// KindNames lists the kinds of finding that a rule has.
func KindNames(ruleName string) []string {
	for field, options := range reflect.ValueOf(Rules{}).Fields() {
		if yamlcheck.Key(field) == ruleName {
			return describe(options, nil).KindNames()
		}
	}
	return nil
}

// Only enables the named rules and disables the rest.
func (r *Rules) Only(names ...string) error {
	for _, name := range names {
		if !slices.Contains(RuleNames(), name) {
			return fmt.Errorf("unknown rule %q; %s", name, spell.Hint(name, RuleNames()))
		}
	}
	for field, options := range reflect.ValueOf(r).Elem().Fields() {
		enabled := slices.Contains(names, yamlcheck.Key(field))
		options.FieldByName("Enabled").Set(reflect.ValueOf(&enabled))
	}
	return nil
}
