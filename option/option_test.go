package option

import (
	"slices"
	"strings"
	"testing"
)

func TestGlob(t *testing.T) {
	for _, c := range []struct {
		glob Glob
		name string
		want bool
	}{
		{"third_party", "third_party/a/b.go", true},
		{"./third_party/", "third_party/b.go", true},
		{"third_party/...", "third_party/a/b.go", true},
		{"third_party", "my_third_party/b.go", false},
		{"third_party", "pkg/third_party/b.go", false},
		{"**/*_fake.go", "a_fake.go", true},
		{"**/*_fake.go", "pkg/a/a_fake.go", true},
		{"*.go", "pkg/a.go", false},
	} {
		if got := c.glob.Match(c.name); got != c.want || c.glob.Validate() != nil {
			t.Errorf("%q on %q: got %v", c.glob, c.name, got)
		}
	}
	for _, bad := range []Glob{"", "/abs", "[a"} {
		if bad.Validate() == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestPackages(t *testing.T) {
	packages := Packages{"example.com/a/...", "example.com/*/v1"}
	for path, want := range map[string]bool{"example.com/a": true, "example.com/a/b/c": true, "example.com/ab": false, "example.com/b/v1": true} {
		if packages.Match(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
	if PackagePattern("./api/...").Validate() == nil {
		t.Error("a folder was accepted as an import path")
	}
}

func TestSymbol(t *testing.T) {
	symbol := Symbol("gopkg.in/yaml.v3.Node.Decode")
	if got := symbol.In("gopkg.in/yaml.v3"); symbol.Validate() != nil || !slices.Equal(got, []string{"Node", "Decode"}) || symbol.In("gopkg.in/yaml") != nil {
		t.Errorf("got %q", got)
	}
	for _, bad := range []Symbol{"", "Report", "a/b.", "(*a/b.T).M", "a/b.F()", "a b.F", "example.com/errs"} {
		if bad.Validate() == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

// A well-formed symbol is a package and one name, at least.
func FuzzSymbol(f *testing.F) {
	for _, seed := range []string{"log.Print", "a.b/c.T.M", "a..b", "./a.B", "a/.B"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if Symbol(text).Validate() != nil {
			return
		}
		dot := strings.LastIndexByte(text, '.')
		if got := Symbol(text).In(text[:dot]); !slices.Equal(got, []string{text[dot+1:]}) {
			t.Errorf("%q gave %q", text, got)
		}
	})
}
