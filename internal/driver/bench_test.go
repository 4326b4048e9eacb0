package driver_test

import (
	"cmp"
	"testing"

	"github.com/apilint/apilint/internal/ruletest"
)

// BenchmarkLint is for profiling a run without a cache. tools/bench compares
// whole commands.
func BenchmarkLint(b *testing.B) {
	dir := cmp.Or(*module, ruletest.Dir(b, "../examples/operator"))
	b.Setenv("APILINT_CACHE", "off")
	b.ReportAllocs()
	for b.Loop() {
		lint(b, dir)
	}
}
