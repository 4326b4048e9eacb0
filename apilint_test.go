package apilint_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint"
	"github.com/apilint/apilint/option"
)

func defaultAnalyzers(t *testing.T) []*analysis.Analyzer {
	t.Helper()
	analyzers, err := apilint.Analyzers(apilint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return analyzers
}

func TestEveryRuleIsAValidAnalyzerUnderItsConfigKey(t *testing.T) {
	analyzers := defaultAnalyzers(t)
	if err := analysis.Validate(analyzers); err != nil {
		t.Error(err)
	}
	var names []string
	for _, analyzer := range analyzers {
		names = append(names, analyzer.Name)
	}
	if !slices.Equal(names, apilint.RuleNames()) || names[len(names)-1] != "directive" {
		t.Errorf("the analyzers are %v and the keys %v; directive must come last, to see the others", names, apilint.RuleNames())
	}
}

// One fact would make every host analyse every dependency from source.
func TestNoAnalyzerUsesFacts(t *testing.T) {
	for queue := defaultAnalyzers(t); len(queue) > 0; queue = append(queue[1:], queue[0].Requires...) {
		if len(queue[0].FactTypes) > 0 {
			t.Errorf("%s uses facts", queue[0].Name)
		}
	}
}

func TestAConfigMadeInGoIsCheckedToo(t *testing.T) {
	var config apilint.Config
	config.Rules.IntWidth.Kinds = map[string]bool{"narow": false}
	config.Rules.SwallowedErr.Handlers = []option.Symbol{"Report"}
	_, err := apilint.Analyzers(config)
	for _, want := range []string{`rules.intwidth.kinds: unknown key "narow"; did you mean "narrow"?`, `handlers[0]: malformed symbol`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error %q lacks %q", err, want)
		}
	}
}

func TestParseConfig(t *testing.T) {
	for text, want := range map[string]string{
		"rules:\n  intwidth: &off {enabled: no}\n  doccomment: {<<: *off}\n": "",
		"exclude: [a]\n---\n":               "",
		"exclude: [a]\n---\nexclude: [b]\n": "f:2: a second YAML document",
		"exclude: [a]\nexclude: [b]\n":      `"exclude" already defined`,
		"rules:\n\tintwidth: {}\n":          "f: yaml: line 2",
		"exclude:\n  -\n":                   "f:2:4: exclude[0]: malformed glob",
		"- a\n":                             "f:1:1: want lines of the form key: value",
	} {
		_, err := apilint.ParseConfig("f", []byte(text))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// A plugin's requirements upgrade its host, and the host's users get them.
func TestRequirementsSuitAPlugin(t *testing.T) {
	goMod, err := os.ReadFile("go.mod")
	if err != nil || strings.Contains(string(goMod), "k8s.io") || strings.Contains(string(goMod), "replace") {
		t.Errorf("go.mod must have no k8s.io requirement and no replace (%v)", err)
	}
}

// The harm tests need k8s.io, so they are a module that ./... does not reach.
func TestHarmModule(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles an API server's libraries")
	}
	files, _ := filepath.Glob("internal/harm/*")
	for _, file := range files {
		_, _ = os.ReadFile(file) // so that go test's cache sees edits
	}
	cmd := exec.CommandContext(t.Context(), "go", "test", "./...")
	cmd.Dir = "internal/harm"
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
