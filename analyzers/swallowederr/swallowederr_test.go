package swallowederr_test

import (
	"testing"

	"github.com/apilint/apilint/analyzers/swallowederr"
	"github.com/apilint/apilint/internal/ruletest"
	"github.com/apilint/apilint/option"
)

func TestFindings(t *testing.T) {
	t.Parallel()
	ruletest.Run(t, swallowederr.Options{}.Rule(), "swallowederr", "./paths", "./masked", "./loggers", "./testing", "./support")
}

func TestFixes(t *testing.T) {
	t.Parallel()
	ruletest.RunWithFixes(t, swallowederr.Options{}.Rule(), "swallowederr", "./fixes")
}

func TestOptions(t *testing.T) {
	t.Parallel()
	const project = "example.com/swallowederr/configured/"
	options := swallowederr.Options{
		Handlers: []option.Symbol{project + "errs.Report"},
		Loggers:  []option.Symbol{project + "logging.Logger.Problem", project + "logging.Logger.Warnf", project + "logging.Logger.Debugf"},
		Levels:   []swallowederr.Level{swallowederr.LevelError, swallowederr.LevelWarn},
	}
	ruletest.RunWithFixes(t, options.Rule(), "swallowederr", "./configured/...")
}

func TestLevelValidate(t *testing.T) {
	t.Parallel()
	for level, valid := range map[swallowederr.Level]bool{"error": true, "warn": true, "warning": false, "fatal": false, "": false} {
		if err := level.Validate(); (err == nil) != valid {
			t.Errorf("Level(%q).Validate() = %v, want valid = %t", level, err, valid)
		}
	}
}
