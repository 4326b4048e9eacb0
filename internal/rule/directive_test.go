package rule

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
)

func TestDirectivesCoverTheirLines(t *testing.T) {
	const src = `package p

// F is documented.
//
//apilint:ignore a the whole declaration
func F() {
	x := 1 //apilint:ignore b this line
	//apilint:ignore c stacked above a line
	//apilint:ignore d the next line
	_ = x
} //apilint:ignore e the closing line

// Write it as:
//
//	//apilint:ignore f a sample
//	apilint:ignore g a sample
//apilint:ignored h another word
var V int
`
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	type cover struct {
		rule        string
		first, last int
	}
	var got []cover
	for _, d := range newFile(fset, syntax).Directives {
		got = append(got, cover{d.Rule, d.firstLine, d.lastLine})
	}
	if want := []cover{{"a", 3, 11}, {"b", 7, 7}, {"c", 9, 10}, {"d", 10, 10}, {"e", 11, 11}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Only the exact form, with a rule and a reason, can silence anything.
func FuzzParseDirective(f *testing.F) {
	for _, seed := range []string{"//apilint:ignore a b", "// apilint:ignore a b", "//apilint:ignore\ta\r", "//apilint:ignorea b c", "/*apilint:ignore a b*/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, ok := ParseDirective(&ast.Comment{Text: text})
		words := strings.Fields(text)
		want := len(words) > 2 && words[0] == "//apilint:ignore" && text[0] == '/'
		if got := ok && d.WellFormed(); got != want || want && d.Rule != words[1] {
			t.Errorf("%q gave %+v, %v", text, d, ok)
		}
	})
}

func TestCodeIgnoresLayout(t *testing.T) {
	code := func(src string) string {
		expr, err := parser.ParseExpr(src)
		if err != nil {
			t.Fatal(err)
		}
		return Code(expr)
	}
	if a, b := code(`f(a, T{1}, "x")`), code("f(\n\ta, // why\n\tT{\n1,\n},\n\t\"x\",\n)"); a != b || a == code(`f(a, T{1}, "y")`) {
		t.Errorf("got %q and %q", a, b)
	}
	if a, b := code(`poll(func(x interface{}) { if x { f() } }, 1)`), code(`poll(func(x interface{}) {}, 1)`); a != b || !strings.HasSuffix(a, "1 )") {
		t.Errorf("got %q and %q", a, b)
	}
}
