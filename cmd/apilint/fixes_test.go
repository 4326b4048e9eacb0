package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apilint/apilint/internal/ruletest"
)

// Under every host, all the fixes in a rule's fixtures leave code that
// type-checks, and in which nothing is left to fix.
func TestFixesUnderEveryHost(t *testing.T) {
	self := must(exec.LookPath("apilint"))(t)
	hosts := map[string][]string{"apilint": {self, "-fix"}}
	if !testing.Short() {
		hosts["vet"] = []string{"go", "vet", "-vettool=" + self, "-fix", "./..."}
		hosts["fix"] = []string{"go", "fix", "-fixtool=" + self, "./..."}
		hosts["plugin"] = []string{must(golangciLint())(t), "run", "--config", inRepository("testdata/hosts/golangci.yml"), "--fix"}
	}
	for _, rule := range []string{"doccomment", "swallowederr", "earlyreturn"} {
		for host, command := range hosts {
			t.Run(rule+"/"+host, func(t *testing.T) {
				t.Parallel()
				w := newWorkplace(t, copyOf(t, ruletest.Dir(t, rule)))
				must(0, os.WriteFile(filepath.Join(w.dir, ".apilint.yaml"), []byte("unsafe-fixes: true\n"), 0o600))(t)
				if pendingFixes(t, w) == "" {
					t.Fatal("the fixtures have nothing to fix")
				}
				if _, _, err := w.run(command[0], command[1:]...); err != nil {
					t.Fatal(err)
				}
				if diff := pendingFixes(t, w); diff != "" {
					t.Errorf("left to fix:\n%s", diff)
				}
			})
		}
	}
}

// pendingFixes fails unless every package loads.
func pendingFixes(t *testing.T, w workplace) string {
	diff, _, err := w.run("apilint", "-diff")
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(diff)
}
