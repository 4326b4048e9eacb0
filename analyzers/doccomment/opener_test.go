package doccomment

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

var openers = []struct{ comment, word string }{
	{"// Name does it.", "Name"},
	{"//Name", "Name"},
	{"// The Name, if set, is it.", "Name"},
	{"// Package name is it.", "name"},
	{"// `name` is quoted.", "name"},
	{"// Name() is a call.", "Name"},
	{"// größe ist es.", "größe"},
	{"/* Name */", "Name"},
	{"/**\r\n * Name is it.\r\n */", "Name"},
	{"/**/\n//\n// Name", "Name"},
	{"// +optional\n//go:noinline\n//nolint\n//export Other\n// Name", "Name"},
	{"// Deprecated: Use Other.\n// Name is it.", "Name"},
	{"// TODO(me): merge\n// Name is it.", "Name"},
	{"// TODO: merge with\n// Other soon.\n// Name is it.", "Name"},
	{"// TODO: merge with\n// Other soon", ""},
	{"// ---\n// Name is it.", ""},
	{"// pkg.Name is it.", ""},
	{"// Name's twin.", ""},
	{"// read-only view.", ""},
	{"// Name(x)", ""},
	{"// 2nd of two.", ""},
	{"// A", "A"},
}

func TestParseOpener(t *testing.T) {
	for _, test := range openers {
		o, ok := parseOpener(parseDoc(test.comment))
		if ok != (test.word != "") || ok && o.word != test.word {
			t.Errorf("%q: got %q, %t; want %q", test.comment, o.word, ok, test.word)
		}
	}
}

// FuzzParseOpener checks that the word is an identifier and is where the opener says.
func FuzzParseOpener(f *testing.F) {
	for _, test := range openers {
		f.Add(test.comment)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		doc := parseDoc(comment)
		if doc == nil {
			return
		}
		o, ok := parseOpener(doc)
		if !ok {
			return
		}
		if !token.IsIdentifier(o.word) && !token.IsKeyword(o.word) {
			t.Errorf("%q is no identifier", o.word)
		}
		if at := o.line.comment.Text[o.line.start+o.line.indent+o.at:]; !strings.HasPrefix(at, o.word) {
			t.Errorf("the word is %q, but its offset leads to %q", o.word, at)
		}
		if p := parsePredicate(o); p.claim != noClaim && p.verb() == "" {
			t.Errorf("claim %d has no verb", p.claim)
		}
	})
}

func parseDoc(comment string) *ast.CommentGroup {
	file, _ := parser.ParseFile(token.NewFileSet(), "", comment+"\npackage p", parser.ParseComments)
	return file.Doc
}
