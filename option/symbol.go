package option

import (
	"fmt"
	"go/token"
	"strings"

	"golang.org/x/mod/module"
)

// A Symbol names a function, type or method by its import path:
// "example.com/errs.Report" or "example.com/log.Logger.Error".
// A method is written the same way for value and pointer receivers.
type Symbol string

// Validate reports whether s is well formed.
func (s Symbol) Validate() error {
	text := string(s)
	dot := strings.LastIndexByte(text, '.')
	if dot < 0 || !token.IsIdentifier(text[dot+1:]) || module.CheckImportPath(text[:dot]) != nil {
		return fmt.Errorf("malformed symbol %q: write import/path.Func or import/path.Type.Method", text)
	}
	return nil
}

// In splits s into the names that follow the given import path: one for a
// function or type, two for a method. It returns nil for another package.
//
// A symbol cannot be split without knowing the path, since a path may itself
// end in a dotted element, as gopkg.in/yaml.v3 does.
func (s Symbol) In(importPath string) []string {
	rest, ok := strings.CutPrefix(string(s), importPath+".")
	if !ok || strings.Contains(rest, "/") || strings.Count(rest, ".") > 1 {
		return nil
	}
	return strings.Split(rest, ".")
}
