package intwidth

import (
	"testing"

	"github.com/apilint/apilint/internal/ruletest"
	"github.com/apilint/apilint/option"
)

func TestFollowsEncodingJSON(t *testing.T) {
	ruletest.Run(t, Options{}.Rule(), "intwidth", "./encoding/...")
}

func TestReportsOnceAcrossPackages(t *testing.T) {
	ruletest.Run(t, Options{}.Rule(), "intwidth", ".", "./across/...")
}

func TestOptions(t *testing.T) {
	options := Options{
		Common:       option.Common{Kinds: map[string]bool{kindNarrow: false}},
		Packages:     option.Packages{"example.com/intwidth/v2/options/..."},
		SkipPackages: option.Packages{"example.com/intwidth/v2/options/config/*"},
		Int64:        true,
	}
	ruletest.Run(t, options.Rule(), "intwidth", "./options/...")
}
