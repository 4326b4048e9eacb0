package load

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"
)

const tree = `
-- go.mod --
module example.com/m

go 1.24
-- a/a.go --
package a
-- a/a_windows.go --
package a
-- a/tagged.go --
//go:build extra

package a
-- a/future.go --
//go:build go1.999

package a
-- a/tooling.go --
//go:build amd64.v2 && go1.21 && unix

package a
-- a/native.go --
package a

import "C"
-- a/a_test.go --
package a_test
-- onlytests/t_test.go --
package onlytests
-- ignored/i.go --
//go:build ignore

package main
-- a/vendor/v.go --
package vendor
-- a/vendor/dep/d.go --
package dep
-- _hidden/h.go --
package hidden
-- a/testdata/t.go --
package testdata
-- nested/go.mod --
module example.com/nested
-- nested/deep/n.go --
package deep
`

func TestScanAgreesWithTheGoCommand(t *testing.T) {
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(tree)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range [][2]string{{"GOOS", "windows"}, {"GOFLAGS", "-tags=extra"}, {"CGO_ENABLED", "0"}, {"CGO_ENABLED", "1"}, {"GOAMD64", "v2"}} {
		for _, pattern := range []string{"./...", filepath.Join(dir, "a", "...")} {
			t.Run(setting[0], func(t *testing.T) {
				t.Setenv(setting[0], setting[1])
				l, err := New(t.Context(), Config{Dir: dir, Patterns: []string{pattern}})
				if err != nil {
					t.Fatal(err)
				}
				want, err := l.goList(t.Context(), nil, false)
				got := l.scan(t.Context())
				if err != nil || got == nil {
					t.Fatalf("scanned: %t; go list: %v", got != nil, err)
				}
				if !slices.Equal(filesOf(got), filesOf(want)) {
					t.Errorf("%s with %q:\n got %q\nwant %q", pattern, setting, filesOf(got), filesOf(want))
				}
			})
		}
	}
}

func filesOf(result *listing) (lines []string) {
	for _, p := range result.Packages {
		lines = append(lines, fmt.Sprint(p.ImportPath, p.allFiles()))
	}
	slices.Sort(lines)
	return lines
}
