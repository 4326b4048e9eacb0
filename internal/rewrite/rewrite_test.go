package rewrite

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/patch"
)

var stdImporter = importer.Default()

func load(t *testing.T, src string) *File {
	t.Helper()
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments)
	if err != nil {
		t.Fatalf("%v\n%s", err, src)
	}
	info := analyze.NewInfo(nil)
	if _, err := (&types.Config{Importer: stdImporter}).Check("p", fset, []*ast.File{syntax}, info); err != nil {
		t.Fatalf("%v\n%s", err, src)
	}
	return NewFile(syntax, fset.File(syntax.Pos()), []byte(src), info)
}

// swapCalls builds a fix for each call, which turns it into one of errors.New.
func swapCalls(f *File) []*Fix {
	var fixes []*Fix
	for node := range ast.Preorder(f.syntax) {
		if call, ok := node.(*ast.CallExpr); ok {
			fix := f.NewFix("swap")
			if name, ok := fix.Qualify(call.Pos(), "errors", "New", "errors", "stderrors"); ok {
				fix.Replace(call.Fun.Pos(), call.Fun.End(), name)
				fixes = append(fixes, fix)
			}
		}
	}
	f.RemoveFreedImports(fixes)
	return fixes
}

func TestEverySubsetOfFixesCompiles(t *testing.T) {
	const calls = "\n\nvar a, b, c = fmt.Errorf(\"a\"), fmt.Errorf(\"b\"), fmt.Errorf(\"c\")\n"
	for name, c := range map[string]struct{ src, want string }{
		"group":      {"import (\n\t\"bytes\"\n\t\"fmt\" // why\n)\n\nvar _ bytes.Buffer" + calls, "import (\n\t\"bytes\"\n\t\"errors\"\n)"},
		"single":     {"import \"fmt\"" + calls, "package p\n\nimport \"errors\"\n\nvar"},
		"one line":   {"import (\"fmt\"; \"io\"); var _ io.Reader" + calls, "import \"errors\""},
		"still used": {"import \"fmt\"\n\nvar _ fmt.Stringer" + calls, "import \"fmt\"\nimport \"errors\""},
		"alias":      {"import (\n\toops \"errors\"\n\t\"fmt\"\n)\n\nvar _ = oops.ErrUnsupported" + calls, "oops.New(\"c\")"},
		"taken":      {"import \"fmt\"\n\nfunc f(errors int) {}" + calls, "stderrors.New(\"a\")"},
		"dot":        {"import . \"fmt\"" + strings.ReplaceAll(calls, "fmt.", ""), "errors.New(\"a\")"},
		"none":       {"func g(string) error { return nil }" + strings.ReplaceAll(calls, "fmt.Errorf", "g"), "package p\n\nimport \"errors\"\n"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				src := strings.ReplaceAll("package p\n\n"+c.src, "\n", newline)
				fixes := swapCalls(load(t, src))
				var fixed string
				for subset := range 1 << len(fixes) {
					fixed = applySubset(t, src, fixes, subset)
					load(t, fixed)
				}
				if want := strings.ReplaceAll(c.want, "\n", newline); len(fixes) != 3 || !strings.Contains(fixed, want) {
					t.Errorf("%d fixes gave %q, which lacks %q", len(fixes), fixed, want)
				}
			})
		}
	}
}

func TestFixesThatShareSeveralImports(t *testing.T) {
	const src = "package p\n\nimport (\n\t\"io\"\n\t\"math\"\n\t\"os\"\n)\n\n" +
		"var a = []any{io.EOF}\nvar b = []any{io.EOF, math.Pi}\nvar c = []any{math.E}\nvar d = []any{os.Args}\nvar e = []any{}\n"
	f := load(t, src)
	var fixes []*Fix
	for node := range ast.Preorder(f.syntax) {
		if list, ok := node.(*ast.CompositeLit); ok {
			fix, text := f.NewFix("replace"), "0"
			if len(list.Elts) == 0 {
				text = "os.Stdin"
			}
			fix.Replace(list.Pos(), list.End(), text)
			fixes = append(fixes, fix)
		}
	}
	f.RemoveFreedImports(fixes)
	for subset := range 1 << len(fixes) {
		load(t, applySubset(t, src, fixes, subset))
	}
}

func applySubset(t *testing.T, src string, fixes []*Fix, subset int) string {
	var chosen []*finding.Fix
	for i, fix := range fixes {
		if subset&(1<<i) != 0 {
			chosen = append(chosen, &finding.Fix{Edits: fix.Edits()})
		}
	}
	fixed, applied, err := patch.Apply([]byte(src), chosen)
	if err != nil || applied != len(chosen) {
		t.Fatalf("applied %d of %d fixes: %v", applied, len(chosen), err)
	}
	return string(fixed)
}

func TestAShadowedImportGivesNoFix(t *testing.T) {
	f := load(t, "package p\n\nimport \"errors\"\n\nvar _ = errors.ErrUnsupported\n\nfunc f(errors func(string)) { errors(\"a\") }\n")
	if fixes := swapCalls(f); len(fixes) != 0 {
		t.Errorf("got %v", fixes[0].Edits())
	}
}
