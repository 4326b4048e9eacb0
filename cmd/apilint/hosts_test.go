package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/apilint/apilint"
	"github.com/apilint/apilint/internal/ruletest"
	"github.com/apilint/apilint/internal/upward"
)

// A workplace is a folder and an environment in which the hosts are run.
// Each host gives its findings as sorted lines in the command's text format.
type workplace struct {
	dir string
	env []string
}

func newWorkplace(t *testing.T, dir string) workplace {
	return workplace{dir, append(os.Environ(), "APILINT_CACHE="+t.TempDir(), "GOLANGCI_LINT_CACHE="+t.TempDir(), "GORACE=atexit_sleep_ms=0")}
}

// run fails unless the program ends with status 0 or 1.
func (w workplace) run(program string, args ...string) (stdout, stderr string, err error) {
	var out, errOut bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = w.dir, append(slices.Clone(w.env), "PWD="+w.dir), &out, &errOut
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != exitFindings {
		return "", "", fmt.Errorf("%s %s: %w\n%s%s", program, strings.Join(args, " "), err, &out, &errOut)
	}
	return out.String(), errOut.String(), nil
}

// patterns cover every package, for the hosts that stop at a module's border.
func (w workplace) patterns() []string {
	if _, err := os.Stat(filepath.Join(w.dir, "go.work")); err != nil {
		return []string{"./..."}
	}
	modules, _, _ := w.run("go", "list", "-m", "-f", "{{.Dir}}/...")
	return sortedLines(modules)
}

func (w workplace) standalone() ([]string, error) {
	stdout, _, err := w.run("apilint")
	return sortedLines(stdout), err
}

func (w workplace) vet() ([]string, error) {
	vettool, err := exec.LookPath("apilint")
	if err != nil {
		return nil, err
	}
	_, stderr, err := w.run("go", append([]string{"vet", "-vettool=" + vettool}, w.patterns()...)...)
	var lines []string
	for _, line := range sortedLines(stderr) {
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "go: downloading") {
			lines = append(lines, strings.TrimPrefix(filepath.ToSlash(line), "./"))
		}
	}
	slices.Sort(lines)
	return lines, err
}

func (w workplace) plugin() ([]string, error) {
	program, err := golangciLint()
	if err != nil {
		return nil, err
	}
	args := []string{"run", "--config", inRepository("testdata/hosts/golangci.yml"), "--output.json.path", "stdout", "--path-mode", "abs"}
	stdout, stderr, err := w.run(program, append(args, w.patterns()...)...)
	if err != nil {
		return nil, err
	}
	var report struct {
		Issues []struct {
			Text string
			Pos  token.Position
		}
	}
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		return nil, fmt.Errorf("golangci-lint: %w\n%s%s", err, stdout, stderr)
	}
	var lines []string
	for _, issue := range report.Issues {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", upward.Relative(w.dir, issue.Pos.Filename), issue.Pos.Line, issue.Pos.Column, issue.Text))
	}
	slices.Sort(lines)
	return lines, nil
}

// agreed returns the findings if all three hosts give the same. With -short,
// only the command is asked.
func (w workplace) agreed() ([]string, error) {
	want, err := w.standalone()
	if err != nil || testing.Short() {
		return want, err
	}
	vet, vetErr := w.vet()
	plugin, pluginErr := w.plugin()
	return want, errors.Join(vetErr, pluginErr, difference("go vet", vet, want), difference("golangci-lint", plugin, want))
}

func difference(who string, got, want []string) error {
	if slices.Equal(got, want) {
		return nil
	}
	text := func(lines []string) string { return strings.Join(lines, "\n") + "\n" }
	return errors.New(udiff.Unified("want", who, text(want), text(got)))
}

func sortedLines(text string) []string {
	return slices.Sorted(strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' }))
}

func TestHostsAgreeOnTheExample(t *testing.T) {
	w := newWorkplace(t, copyOf(t, inRepository("examples/operator")))
	findings := must(w.agreed())(t)
	readme := must(os.ReadFile(inRepository("README.md")))(t)
	if len(findings) == 0 {
		t.Fatal("no findings")
	}
	for _, line := range findings {
		if !bytes.Contains(readme, []byte(line)) {
			t.Errorf("the README's output lacks:\n%s", line)
		}
	}

	// With every cache warm, a config that drops one rule drops just its finding.
	config := filepath.Join(w.dir, ".apilint.yaml")
	must(0, os.WriteFile(config, []byte("rules: {intwidth: {enabled: false}}\n"), 0o600))(t)
	want := slices.DeleteFunc(slices.Clone(findings), func(line string) bool { return strings.HasSuffix(line, "(intwidth)") })
	if err := difference("all hosts", must(w.agreed())(t), want); err != nil || len(want) != len(findings)-1 {
		t.Errorf("after a config edit, %d of %d findings should be left:\n%v", len(findings)-1, len(findings), err)
	}
}

// The rules' own fixtures import the real libraries, so here a verdict from
// source outlines meets one from export data.
func TestHostsAgreeOnRuleFixtures(t *testing.T) {
	for _, rule := range rulesWithFixtures() {
		t.Run(rule, func(t *testing.T) {
			findings := must(newWorkplace(t, ruletest.Dir(t, rule)).agreed())(t)
			if !slices.ContainsFunc(findings, func(line string) bool { return strings.HasSuffix(line, "("+rule+")") }) {
				t.Errorf("no finding of the rule among %d", len(findings))
			}
		})
	}
}

func rulesWithFixtures() []string {
	return slices.DeleteFunc(apilint.RuleNames(), func(name string) bool { return name == "directive" })
}

func copyOf(t *testing.T, dir string) string {
	target := t.TempDir()
	must(0, os.CopyFS(target, os.DirFS(dir)))(t)
	return target
}
