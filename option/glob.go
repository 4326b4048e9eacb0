package option

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Glob selects files by a slash-separated path relative to the config file.
// "*" stays inside one path element and "**" crosses any number of them.
// A glob that matches a folder matches everything in it.
type Glob string

// Validate reports whether g is well formed.
func (g Glob) Validate() error {
	if g == "" || path.IsAbs(string(g)) || !doublestar.ValidatePattern(string(g)) {
		return fmt.Errorf("malformed glob %q: write a relative path such as third_party or **/*_fake.go", string(g))
	}
	return nil
}

// Match reports whether g selects the file at the relative path name.
func (g Glob) Match(name string) bool {
	return doublestar.MatchUnvalidated(path.Join(toDoublestar(string(g)), "**"), name)
}

// Packages selects packages by import path. Each entry is a [PackagePattern].
type Packages []PackagePattern

// Match reports whether any pattern selects the import path.
func (ps Packages) Match(importPath string) bool {
	return slices.ContainsFunc(ps, func(p PackagePattern) bool {
		return doublestar.MatchUnvalidated(toDoublestar(string(p)), importPath)
	})
}

// A PackagePattern is an import path in which "*" stands for one element, and
// "..." or "**" for any number: "example.com/shop/api/...".
type PackagePattern string

// Validate reports whether p is well formed.
func (p PackagePattern) Validate() error {
	text := toDoublestar(string(p))
	if text == "" || text[0] == '.' || text[0] == '/' || strings.Contains(text, "...") || !doublestar.ValidatePattern(text) {
		return fmt.Errorf("malformed package pattern %q: write an import path such as example.com/shop/api/v1, or end one in /... to include all below it", string(p))
	}
	return nil
}

// toDoublestar accepts the go command's wildcard, which Go programmers reach for first.
func toDoublestar(pattern string) string {
	elements := strings.Split(pattern, "/")
	for i, element := range elements {
		if element == "..." {
			elements[i] = "**"
		}
	}
	return strings.Join(elements, "/")
}
