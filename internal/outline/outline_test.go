package outline

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"
)

var samples = map[string]string{
	"bodies": `package p
func F(n int) string { if n > 0 { return "}" }; return ` + "`{`" + ` + string('}') /* } */ } // }
func (U) M() struct{ A int } { return struct{ A int }{} }
type T interface{ ~int } ; type U struct { X, Y int "tag:\"{\"" }
`,
	"sizes": `package p
import "unsafe"
var Days = [...]string{"a", "b", 5: "c"}
var Grid = [ ... ]struct{ A [2]int }{{}, {}}
var Later = []int{1, 2}
const Size = unsafe.Sizeof(hidden{}) + uintptr(len(Days))
type hidden struct{ a, b int64 }
func Variadic(rest ...[]int) {}
`,
	"reach": `package p
import ( "errors"; . "io"; str "strings"; _ "sort" )
var Err, Typed = errors.New("x"), build(func() int { return 1 })
func build[T any](f func() T) *box[T] { return nil }
type box[T any] struct{ R Reader; B str.Builder }
func (b *box[T]) Get() (t T) { return }
type old = Exported
type Exported struct{ inner }
type inner struct{}
func (inner) Promoted() {}
func (old) OnAlias() {}
const ( first = iota * 2; Second; third )
`,
	"layout": "package p\r\ntype mystruct int\r\nfunc F() mystruct { return 1 }\r\n" +
		"type S struct /* c */ {\r\n\tA int /* one\r\n two */ B int // three\r\n\tC/**/int\r\n}\r\nconst Half = 4 / 2\r\n",
}

// api describes all that an importer of the source can see.
func api(t *testing.T, src []byte, prune bool) []string {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, 0)
	if err != nil {
		t.Fatalf("%v\n%s", err, src)
	}
	if prune {
		Prune([]*ast.File{file}, path.Base)
	}
	config := types.Config{Importer: importer.Default(), IgnoreFuncBodies: true}
	pkg, err := config.Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, src)
	}
	var lines []string
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			lines = append(lines, object.String(), types.NewMethodSet(object.Type()).String())
			if constant, ok := object.(*types.Const); ok {
				lines = append(lines, constant.Val().String())
			}
		}
	}
	return lines
}

func TestOutlineKeepsTheAPI(t *testing.T) {
	for name, src := range samples {
		t.Run(name, func(t *testing.T) {
			want, got := api(t, []byte(src), false), api(t, Strip([]byte(src)), true)
			if len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

func TestOutlineDropsTheRest(t *testing.T) {
	src := Strip([]byte(`package p
import ("net/http"; "os")
// Doc is a comment.
func Run() *os.File { http.Get("secret"); return nil }
func helper(*http.Client) {}
var Table map[string]int = build(http.MethodGet)
`))
	if text := string(src); strings.Contains(text, "secret") || strings.Contains(text, "comment") {
		t.Errorf("Strip left a body or a comment:\n%s", text)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "p.go", src, 0)
	if err != nil {
		t.Fatal(err)
	}
	Prune([]*ast.File{file}, path.Base)
	if len(file.Imports) != 1 || file.Imports[0].Path.Value != `"os"` || len(file.Decls) != 3 {
		t.Errorf("Prune left %d imports and %d declarations, want 1 and 3", len(file.Imports), len(file.Decls))
	}
}

func TestNestedPast(t *testing.T) {
	src := []byte(`f("((((", '(', x[g(1)]) // ((((`)
	if got := NestedPast(src, 3); got != -1 {
		t.Errorf("brackets in text were counted, at %d", got)
	}
	if got, want := NestedPast(src, 2), strings.Index(string(src), "(1"); got != want {
		t.Errorf("got offset %d, want %d", got, want)
	}
}

// What parses still parses, with as many declarations.
func FuzzStrip(f *testing.F) {
	for _, src := range samples {
		f.Add([]byte(src))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		stripped := Strip(src)
		before, err := parser.ParseFile(token.NewFileSet(), "p.go", src, parser.SkipObjectResolution)
		if err != nil {
			return
		}
		after, err := parser.ParseFile(token.NewFileSet(), "p.go", stripped, parser.SkipObjectResolution)
		if err != nil || len(after.Decls) != len(before.Decls) {
			t.Errorf("%q became %q: %v", src, stripped, err)
		}
	})
}
