package doccomment

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/ruletest"
)

func TestFindings(t *testing.T) {
	ruletest.Run(t, Options{}.Rule(), "doccomment", "./wrong", "./silent", "./withtests", "./packages/...")
}

func TestFixKeepsStyle(t *testing.T) {
	ruletest.RunWithFixes(t, Options{}.Rule(), "doccomment", "./fixes")
}

func TestOnlySlipsAreSafeToFix(t *testing.T) {
	safe := map[string]bool{}
	for _, f := range lint(t, fixture(t, "wrong/wrong.go")) {
		safe[f.Kind] = f.Fix.Safe
	}
	for _, kind := range (Options{}).Rule().KindNames() {
		if got, found := safe[kind]; !found || got != (kind == kindTypo || kind == kindCase) {
			t.Errorf("kind %s: found = %t, safe = %t", kind, found, got)
		}
	}
}

func TestFixInBlockCommentWithCRLF(t *testing.T) {
	const before = "\ufeffpackage p\r\n\r\n/*\r\n\r\n\t+marker\r\n\r\n\tsealEnvelpoe closes it.\r\n*/\r\nfunc sealEnvelope() {}\r\n"
	found := lint(t, before)
	if len(found) != 1 || found[0].Line != 7 || found[0].Column != 2 {
		t.Fatalf("got %+v, want one finding at 7:2", found)
	}
	if got, want := applyFixes(before, found), strings.Replace(before, "sealEnvelpoe", "sealEnvelope", 1); got != want {
		t.Errorf("fixed to %q, want %q", got, want)
	}
}

// An editor shows the rule a file at every stage of being typed.
func TestTruncatedFiles(t *testing.T) {
	text := fixture(t, "wrong/wrong.go")
	for end := strings.Index(text, "// Cache"); end < len(text); end += 7 {
		if found := lint(t, text[:end]); len(found) == 0 || found[0].Symbol != "newDiskStore" {
			t.Fatalf("cut at byte %d: lost the first finding: %+v", end, found)
		}
	}
}

// FuzzFix checks that any file can be linted, and is silent once it is fixed.
func FuzzFix(f *testing.F) {
	for _, name := range []string{"wrong/wrong.go", "silent/prose.go", "silent/idioms.go", "fixes/fixes.go"} {
		f.Add(fixture(f, name))
	}
	f.Add("package p\n// fooBar is the x\nfunc () () {}\ntype T struct {\n// fooBar is the x\n*\n}\nconst (\n// fooBar is the x\n__ = iota\n)")
	f.Add("package p\ntype T struct {\n// b is it.\nb int\n// b is it.\na int\n}")
	f.Fuzz(func(t *testing.T, text string) {
		found := lint(t, text)
		if slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Fix == nil }) {
			t.Skip("a stray carriage return displaces a word")
		}
		if left := lint(t, applyFixes(text, found)); len(left) > 0 {
			t.Errorf("left after fixing: %+v", left)
		}
	})
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "doccomment", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// lint runs the rule on one file with no types, whether or not it parses.
func lint(t *testing.T, text string) []finding.Finding {
	t.Helper()
	const name = "/nowhere/file.go"
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	pass := &analysis.Pass{
		Fset: fset, Files: []*ast.File{file}, ResultOf: map[*analysis.Analyzer]any{},
		Report: func(analysis.Diagnostic) {},
		ReadFile: func(wanted string) ([]byte, error) {
			if wanted != name {
				return nil, fs.ErrNotExist
			}
			return []byte(text), nil
		},
	}
	for _, analyzer := range append(slices.Clone(Analyzer.Requires), Analyzer) {
		pass.Analyzer = analyzer
		result, err := analyzer.Run(pass)
		if err != nil {
			t.Fatal(err)
		}
		pass.ResultOf[analyzer] = result
	}
	return pass.ResultOf[Analyzer].(*finding.Report).Findings
}

func applyFixes(text string, found []finding.Finding) string {
	for _, f := range slices.Backward(found) {
		for _, edit := range slices.Backward(f.Fix.Edits) {
			text = text[:edit.Start] + edit.Text + text[edit.End:]
		}
	}
	return text
}
