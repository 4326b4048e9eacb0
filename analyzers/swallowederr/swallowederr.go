package swallowederr

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

const (
	kindLogged = "logged"
	kindMasked = "masked"
)

// Analyzer is the rule with its default options.
var Analyzer = New(Options{})

// New returns the rule as an analyzer for any go/analysis driver.
func New(options Options) *analysis.Analyzer { return options.Rule().Analyzer(rule.Project{}) }

// Options configures the rule.
type Options struct {
	option.Common `yaml:",inline"`

	// Handlers are the functions that take an error which cannot be returned.
	// They replace the default, apimachinery's HandleError and its other forms.
	Handlers []option.Symbol `yaml:"handlers,omitempty"`

	// Loggers are functions and methods that only log their arguments, besides
	// those of the known libraries. A name that starts with Warn, Info, Debug or
	// Trace logs at that level, and any other at the error level.
	Loggers []option.Symbol `yaml:"loggers,omitempty"`

	// Levels are the log levels at which a dropped error is reported. The
	// default is error alone.
	Levels []Level `yaml:"levels,omitempty"`
}

// Rule describes the configured rule to the suite.
func (o Options) Rule() rule.Rule {
	return rule.Rule{
		Name:    "swallowederr",
		Source:  source,
		Kinds:   []rule.Kind{{Name: kindLogged}, {Name: kindMasked}},
		Common:  o.Common,
		Symbols: slices.Concat(o.Handlers, o.Loggers),
		Run:     func(pass *rule.Pass) { run(pass, o) },
	}
}

// counts reports whether a log at the level is loud enough to be reported.
func (o Options) counts(level Level) bool {
	if len(o.Levels) == 0 {
		return level == LevelError
	}
	return slices.Contains(o.Levels, level)
}

// A Level is the severity of a log call.
type Level string

// The levels, from the loudest down.
const (
	LevelError Level = "error" // also a call that has no level, such as log.Printf
	LevelWarn  Level = "warn"
	LevelInfo  Level = "info"
	LevelDebug Level = "debug" // also trace, and all that klog.V guards

	// levelFatal ends the program, so no config can make it count.
	levelFatal Level = "fatal"
)

// Enum lists the levels that a config may name.
func (Level) Enum() []string {
	return []string{string(LevelError), string(LevelWarn), string(LevelInfo), string(LevelDebug)}
}

// Validate reports whether l is a level.
func (l Level) Validate() error {
	if !slices.Contains(l.Enum(), string(l)) {
		return fmt.Errorf("unknown log level %q: write error, warn, info or debug", string(l))
	}
	return nil
}
