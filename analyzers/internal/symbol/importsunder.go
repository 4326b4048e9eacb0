package symbol

import (
	"strings"

	"github.com/apilint/apilint/internal/rule"
)

// ImportsUnder reports whether the package imports a path that starts with one
// of the prefixes. A library's types can be used without importing the very
// package that declares them, so this is the test for "might use the library".
func ImportsUnder(pass *rule.Pass, prefixes ...string) bool {
	for _, file := range pass.AllFiles {
		for _, spec := range file.Imports {
			for _, prefix := range prefixes {
				if strings.HasPrefix(spec.Path.Value[1:], prefix) {
					return true
				}
			}
		}
	}
	return false
}
