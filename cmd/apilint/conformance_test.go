package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/apilint/apilint/internal/usertext"
)

var findingLine = regexp.MustCompile(`^(.+:\d+):\d+: .* \((\w+)\)$`)

// Each case is a module. Its member "want" lists every finding as
// "path:line rule", "encode" converts files, and "env" sets variables.
func TestConformance(t *testing.T) {
	cases := must(filepath.Glob(inRepository("testdata/conformance/*.txtar")))(t)
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range cases {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			w, want := unpackCase(t, path)
			var got []string
			for _, line := range must(w.agreed())(t) {
				got = append(got, findingLine.ReplaceAllString(line, "$1 $2"))
			}
			slices.Sort(got)
			if err := difference("apilint", got, want); err != nil {
				t.Error(err)
			}
		})
	}
}

func unpackCase(t *testing.T, path string) (w workplace, want []string) {
	w = newWorkplace(t, t.TempDir())
	files := must(txtar.FS(must(txtar.ParseFile(path))(t)))(t)
	must(0, os.CopyFS(w.dir, files))(t)
	member := func(name string) []string {
		content, _ := fs.ReadFile(files, name)
		return sortedLines(string(content))
	}
	w.env = append(w.env, member("env")...)
	for _, line := range member("encode") {
		space := strings.LastIndexByte(line, ' ')
		must(0, encodeFile(filepath.Join(w.dir, line[:space]), line[space+1:]))(t)
	}
	return w, member("want")
}

// encodeFile saves a file again with "crlf" line ends or with a "bom".
func encodeFile(path, encoding string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if encoding == "bom" {
		return os.WriteFile(path, append([]byte(usertext.ByteOrderMark), content...), 0o600)
	}
	return os.WriteFile(path, bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n")), 0o600)
}
