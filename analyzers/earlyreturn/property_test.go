package earlyreturn_test

import (
	"bytes"
	"fmt"
	"go/format"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/apilint/apilint/analyzers/earlyreturn"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/internal/ruletest"
)

const (
	seed       = 1
	validators = 400
)

// TestFixKeepsBehaviour fixes generated validators, and has the program in
// testdata/earlyreturn/compare run each before and after on generated inputs.
func TestFixKeepsBehaviour(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(ruletest.Dir(t, "earlyreturn"))); err != nil {
		t.Fatal(err)
	}
	original := generate(t, rand.New(rand.NewPCG(seed, 0)))
	before, after := filepath.Join(dir, "compare", "before"), filepath.Join(dir, "compare", "after")
	write(t, before, original)

	fixed, reported, mended := applyFixes(original, lint(t, before))
	t.Logf("%d validators, %d reported, %d fixed", validators, len(reported), len(mended))
	if len(mended) < validators/5 || len(mended) == len(reported) {
		t.Errorf("%d of %d reported validators were fixed, want a good share but not all", len(mended), len(reported))
	}
	if formatted, err := format.Source(fixed); err != nil || !bytes.Equal(formatted, fixed) {
		t.Errorf("the fixed file is not as gofmt leaves it (error: %v)", err)
	}
	write(t, after, fixed)
	for _, f := range lint(t, after) {
		if mended[f.Symbol] {
			t.Errorf("still reported after its fix: %s", f.Message)
		}
	}

	compare := exec.CommandContext(t.Context(), "go", "run", "-trimpath", "./compare")
	compare.Dir, compare.Env = dir, append(os.Environ(), "GOWORK=off")
	out, err := compare.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Errorf("comparing: %v", err)
	}
}

func write(t *testing.T, dir string, source []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, "validators.go"), source, 0o600); err != nil {
		t.Fatal(err)
	}
}

func lint(t *testing.T, dir string) []finding.Finding {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: dir, Env: append(os.Environ(), "GOWORK=off")}, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("%s does not load (error: %v)", dir, err)
	}
	analyzer := earlyreturn.Options{}.Rule().Analyzer(rule.Project{UnsafeFixes: true})
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, loaded, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := graph.Roots[0].Err; err != nil {
		t.Fatal(err)
	}
	return graph.Roots[0].Result.(*finding.Report).Findings
}

func applyFixes(source []byte, findings []finding.Finding) (fixed []byte, reported, mended map[string]bool) {
	reported, mended = map[string]bool{}, map[string]bool{}
	var edits []finding.Edit
	for _, f := range findings {
		reported[f.Symbol] = true
		if f.Fix != nil {
			mended[f.Symbol] = true
			edits = append(edits, f.Fix.Edits...)
		}
	}
	slices.SortStableFunc(edits, func(a, b finding.Edit) int { return a.Start - b.Start })
	done := 0
	for _, edit := range slices.Compact(edits) {
		fixed = append(append(fixed, source[done:edit.Start]...), edit.Text...)
		done = edit.End
	}
	return append(fixed, source[done:]...), reported, mended
}

// A style is one way to write a validator. In its texts # stands for a number
// that is unique to a check.
type style struct {
	result, opening, fail, pass string
	endings                     []string
}

var styles = []style{
	{"error", "", `return errors.New("#")`, "return nil", []string{"return checkOwner(s)", "return checkLimits(s)", "return typedNil(s)"}},
	{"error", "", `return fmt.Errorf("#: %v", s.Min)`, "return nil", nil},
	{"error", "", `return perhaps(s, "#")`, "return nil", nil},
	{"[]error", "", `return []error{errors.New("#")}`, "return nil", nil},
	{"field.ErrorList", "", `return field.ErrorList{field.Required(field.NewPath("#"), "")}`, "return nil", []string{"return listOwner(s)"}},
	{"field.ErrorList", "var all field.ErrorList\n", `return append(all, field.Required(field.NewPath("#"), ""))`, "return all", nil},
	{"field.ErrorList", "all := listOwner(s)\n", "all = append(all, field.Required(field.NewPath(\"#\"), \"\"))\nreturn all", "return all", nil},
	{"error", "", `return apierrors.NewInvalid(kind, "name", field.ErrorList{field.Required(field.NewPath("#"), "")})`, "return nil", nil},
}

// statements mix independent checks with guards, with code that needs a guard
// and may lack it, and with effects.
var statements = []string{
	`if s.Name == "" { FAIL }`,
	`if s.Kind != "a" { FAIL }`,
	`if s.Replicas < 0 { FAIL }`,
	`if s.Min > s.Max { FAIL }`,
	`if s.TLS && s.Cert == "" { FAIL }`,
	`if strings.Contains(s.Key, "/") { FAIL }`,
	`if s.Labels["a"] == "" { FAIL }`,
	`if s.Hosts == "" { FAIL } else if s.Link == "" { FAIL }`,
	`switch s.Hosts { case "a", "b": default: FAIL }`,
	`if s.TLS { PASS }`,
	`if s.Limits == nil { FAIL }`,
	`if s.Limits == nil { PASS }`,
	`if s.Limits.CPU < 0 { FAIL }`,
	`if s.Limits != nil && s.Limits.Memory < 0 { FAIL }`,
	`if s.Limits == nil { FAIL }; if s.Limits.CPU > 1 { FAIL }`,
	`if len(s.Ports) == 0 { FAIL }; if s.Ports[0] == 1 { FAIL }`,
	`if 6/s.Backup.CPU > 3 { FAIL }`,
	`n#, err := strconv.Atoi(s.Link); if err != nil { FAIL }; if n# > 0 { FAIL }`,
	`for _, port := range s.Ports { if port < 0 { FAIL } }`,
	`for i := range s.Items { if s.Items[i].Weight == 0 { continue }; if s.Items[i].Name == "" { FAIL } }`,
	`for _, item := range s.Items { if item.Weight == 2 { PASS }; if item.Name == "a" { FAIL } }`,
	`for _, ref := range s.Refs { if ref.Weight < 0 { FAIL } }`,
	`for _, ref := range s.Refs { if ref == nil { FAIL }; if ref.Name == "" { FAIL } }`,
	`seen# := map[int]bool{}; for _, port := range s.Ports { if seen#[port] { FAIL }; seen#[port] = true }`,
	`for _, value := range s.Labels { if value == "a" { continue }; FAIL }`,
	`if s.Cert != "" { if s.Backup.Memory > 0 { PASS }; FAIL }`,
	`if s.Key != "" { if s.Min == 0 { FAIL } } else { FAIL }`,
	`s.Max = 7`,
}

const preamble = `package validators

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"example.com/earlyreturn/spec"
)

var kind schema.GroupKind

func checkOwner(s *spec.Spec) error {
	if s.Owner == "" { return errors.New("owner") }
	return nil
}

func listOwner(s *spec.Spec) field.ErrorList {
	if s.Owner == "" { return field.ErrorList{field.Required(field.NewPath("owner"), "")} }
	return nil
}

func checkLimits(s *spec.Spec) error {
	if s.Limits.Memory > 1 { return errors.New("memory") }
	return nil
}

func typedNil(s *spec.Spec) *spec.Problems {
	if s.Owner == "" { return &spec.Problems{} }
	return nil
}

func perhaps(s *spec.Spec, text string) error {
	if s.Backup.Memory == 0 { return nil }
	return errors.New(text)
}
`

func generate(t *testing.T, random *rand.Rand) []byte {
	t.Helper()
	var source, table strings.Builder
	source.WriteString(preamble)
	unique := 0
	for i := range validators {
		style := styles[random.IntN(len(styles))]
		fmt.Fprintf(&source, "\nfunc validate%d(s *spec.Spec) %s {\n%s", i, style.result, style.opening)
		for _, pick := range random.Perm(len(statements))[:2+random.IntN(3)] {
			text := strings.NewReplacer("#", fmt.Sprint(pick), "PASS", style.pass).Replace(statements[pick])
			for strings.Contains(text, "FAIL") {
				unique++
				text = strings.Replace(text, "FAIL", strings.ReplaceAll(style.fail, "#", fmt.Sprint("e", unique)), 1)
			}
			source.WriteString(text + "\n")
		}
		endings := append([]string{style.pass, style.pass, style.pass, "if s.Owner != \"\" {\n" + style.pass + "\n}\n" + style.fail}, style.endings...)
		source.WriteString(endings[random.IntN(len(endings))] + "\n}\n")
		fmt.Fprintf(&table, "func(s *spec.Spec) any { return validate%d(s) },\n", i)
	}
	fmt.Fprintf(&source, "\nfunc init() {\nAll = []func(*spec.Spec) any{\n%s}\n}\n", table.String())
	formatted, err := format.Source([]byte(source.String()))
	if err != nil {
		t.Fatal(err)
	}
	return formatted
}
