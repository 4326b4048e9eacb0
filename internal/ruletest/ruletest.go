// Package ruletest runs a rule on a fixture module under testdata/.
package ruletest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/apilint/apilint/internal/rule"
)

// Dir returns the folder of the fixture module testdata/<module>, with its
// requirements downloaded: analysistest turns the module proxy off.
func Dir(t testing.TB, module string) string {
	t.Helper()
	_, self, _, _ := runtime.Caller(0)
	dir := filepath.Join(filepath.Dir(self), "..", "..", "testdata", filepath.FromSlash(module))
	download := exec.CommandContext(t.Context(), "go", "list", "-e", "-deps", "-test", "./...")
	download.Dir = dir
	download.Env = append(os.Environ(), "GOWORK=off")
	if out, err := download.CombinedOutput(); err != nil {
		t.Fatalf("downloading the requirements of %s: %v\n%s", module, err, out)
	}
	return dir
}

// Run compares the rule's findings with the "want" comments of the packages.
func Run(t *testing.T, r rule.Rule, module string, patterns ...string) {
	t.Helper()
	analysistest.Run(t, Dir(t, module), r.Analyzer(rule.Project{}), patterns...)
}

// RunWithFixes also applies every fix, safe or not, and compares each changed
// file with its .golden twin.
func RunWithFixes(t *testing.T, r rule.Rule, module string, patterns ...string) {
	t.Helper()
	analysistest.RunWithSuggestedFixes(t, Dir(t, module), r.Analyzer(rule.Project{UnsafeFixes: true}), patterns...)
}
