package deleteresult_test

import (
	"testing"

	"github.com/apilint/apilint/analyzers/deleteresult"
	"github.com/apilint/apilint/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	ruletest.Run(t, deleteresult.Options{}.Rule(), "deleteresult", "./...")
}
