package statuserr_test

import (
	"testing"

	"github.com/apilint/apilint/analyzers/statuserr"
	"github.com/apilint/apilint/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	ruletest.Run(t, statuserr.Options{}.Rule(), "statuserr", "./...")
}
