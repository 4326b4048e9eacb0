package authzdecision_test

import (
	"testing"

	"github.com/apilint/apilint/analyzers/authzdecision"
	"github.com/apilint/apilint/internal/ruletest"
	"github.com/apilint/apilint/option"
)

func TestDefaults(t *testing.T) {
	ruletest.Run(t, authzdecision.Options{}.Rule(), "authzdecision", "./ignored")
}

func TestConflated(t *testing.T) {
	options := authzdecision.Options{Common: option.Common{Kinds: map[string]bool{"conflated": true}}}
	ruletest.Run(t, options.Rule(), "authzdecision", "./conflated")
}
