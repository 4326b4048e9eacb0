package earlyreturn

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

// Analyzer is the rule with its default options.
var Analyzer = New(Options{})

// New returns the rule as an analyzer for any go/analysis driver.
func New(options Options) *analysis.Analyzer { return options.Rule().Analyzer(rule.Project{}) }

// Options configures the rule.
type Options struct {
	option.Common `yaml:",inline"`

	// Validators lists more functions and methods to treat as validators,
	// whatever their names.
	Validators []option.Symbol `yaml:"validators,omitempty"`

	// Aggregators lists the project's own functions that combine errors. A call
	// of one counts as collecting. Messages advise the first, and so does the fix
	// if it takes ...error or []error.
	Aggregators []option.Symbol `yaml:"aggregators,omitempty"`
}

const (
	kindLoop     = "loop"
	kindSequence = "sequence"
	kindDropped  = "dropped"
)

// Rule describes the configured rule to the suite.
func (o Options) Rule() rule.Rule {
	return rule.Rule{
		Name:    "earlyreturn",
		Source:  source,
		Kinds:   []rule.Kind{{Name: kindLoop}, {Name: kindSequence}, {Name: kindDropped}},
		Common:  o.Common,
		Symbols: slices.Concat(o.Validators, o.Aggregators),
		Run:     o.run,
	}
}

// A checker holds what the validators of one package share.
type checker struct {
	pass    *rule.Pass
	info    *types.Info
	options Options

	summaries map[*types.Func]*summary
	proofs    map[proofKey]bool
}

func (o Options) run(pass *rule.Pass) {
	c := &checker{
		pass: pass, info: pass.Info, options: o,
		summaries: map[*types.Func]*summary{}, proofs: map[proofKey]bool{},
	}
	for v := range c.validators() {
		if c.mayOffend(v.body) {
			c.report(v)
		}
	}
}

// An offence is a return that keeps a problem from the user.
type offence struct {
	kind    string
	in      *function
	ret     *ast.ReturnStmt
	problem string
	advice  string
}

// report reports the first offence of each kind in a validator.
func (c *checker) report(v validator) {
	s := c.scan(v.signature, v.body)
	var offences []offence
	for _, f := range s.functions {
		if len(f.slots) > 0 {
			offences = slices.Concat(offences, s.earlyReturns(f), s.droppedErrors(f))
		}
	}
	if len(offences) == 0 {
		return
	}
	slices.SortStableFunc(offences, func(a, b offence) int { return int(a.ret.Pos() - b.ret.Pos()) })

	fix := s.aggregatingFix(offences)
	reported := map[string]bool{}
	for _, o := range offences {
		if reported[o.kind] {
			continue
		}
		reported[o.kind] = true
		// A validator has one finding of each kind, so the fingerprint needs no
		// detail, and survives a new check in front of the reported one.
		c.pass.Report(rule.Finding{
			Kind: o.kind, Pos: o.ret.Pos(), End: o.ret.End(), Fix: fix,
			Message: c.pass.SymbolAt(o.ret.Pos()) + " " + o.problem + "; " + o.advice,
		})
	}
}
