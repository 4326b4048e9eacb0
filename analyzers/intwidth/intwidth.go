package intwidth

import (
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

const (
	kindPlatform = "platform"
	kindNarrow   = "narrow"
	kindUnsigned = "unsigned"
	kindWide     = "wide"
)

// Analyzer is the rule with its default options.
var Analyzer = New(Options{})

// New returns the rule as an analyzer for any go/analysis driver.
func New(options Options) *analysis.Analyzer { return options.Rule().Analyzer(rule.Project{}) }

// Options configures the rule.
type Options struct {
	option.Common `yaml:",inline"`

	// Packages are checked as external APIs besides those that are detected,
	// such as the request and response types of a plain REST service.
	Packages option.Packages `yaml:"packages,omitempty"`

	// SkipPackages are not external APIs, even if they are detected or listed in packages.
	SkipPackages option.Packages `yaml:"skip-packages,omitempty"`

	// Int64 also reports int64 fields, as the kind wide, for projects that want 32 bits only.
	Int64 bool `yaml:"int64,omitempty"`
}

// Rule describes the configured rule to the suite.
func (o Options) Rule() rule.Rule {
	return rule.Rule{
		Name:   "intwidth",
		Source: source,
		Kinds:  []rule.Kind{{Name: kindPlatform}, {Name: kindNarrow}, {Name: kindUnsigned}, {Name: kindWide, OffByDefault: !o.Int64}},
		Common: o.Common,
		Run:    o.run,
	}
}

func (o Options) run(pass *rule.Pass) {
	apis := newAPIs(pass, o)
	if !apis.isExternal(pass.Pkg) {
		return
	}
	// A field is reported for its first offender, so kinds that are off are
	// sought apart: they must not hide one that is on.
	on, off := o.kinds()
	names := fieldNames{pass: pass}
	for _, kinds := range []map[string]bool{on, off} {
		for field, offender := range newSearch(apis, kinds).offendingFields() {
			symbol := names.of(field)
			pass.Report(rule.Finding{
				Kind: kindOf(offender.integer), Pos: field.Pos(), End: nameEnd(field), Symbol: symbol,
				Message: offender.message(symbol, pass.Pkg, on[kindWide]),
			})
		}
	}
}

// kinds splits the kinds to look for by whether the user will hear of them.
func (o Options) kinds() (on, off map[string]bool) {
	all := []string{kindPlatform, kindNarrow, kindUnsigned}
	if o.Int64 || o.Kinds[kindWide] {
		all = append(all, kindWide)
	}
	on, off = map[string]bool{}, map[string]bool{}
	for _, kind := range all {
		if wanted, set := o.Kinds[kind]; wanted || !set {
			on[kind] = true
		} else {
			off[kind] = true
		}
	}
	return on, off
}

// kindOf returns the kind of finding that a type gives, or "".
func kindOf(t *types.Basic) string {
	switch {
	case t.Kind() == types.Int:
		return kindPlatform
	case t.Kind() == types.Int8 || t.Kind() == types.Int16:
		return kindNarrow
	case t.Kind() == types.Int64:
		return kindWide
	case t.Info()&types.IsUnsigned != 0:
		return kindUnsigned
	}
	return ""
}
