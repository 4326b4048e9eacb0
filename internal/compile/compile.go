// Package compile runs the parser and the type checker, within apilint's
// limits, and turns what they object to into problems at physical positions.
package compile

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"go/version"
	"runtime"
	"strings"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/outline"
)

const (
	// maxNesting bounds the recursion of the type checker and of the rules.
	maxNesting = 2000
	// maxTypeErrors is how many errors of one package are worth reading.
	maxTypeErrors = 10
)

// ParseFile returns a file's syntax, or its first syntax error.
func ParseFile(fset *token.FileSet, path string, readFile func(string) ([]byte, error)) (*ast.File, []finding.Problem) {
	src, err := readFile(path)
	if err != nil {
		return nil, finding.ProblemsOf(err)
	}
	if offset := outline.NestedPast(src, maxNesting); offset >= 0 {
		message := fmt.Sprintf("brackets are nested deeper than the limit of %d", maxNesting)
		return nil, []finding.Problem{{Location: locate(path, src, offset), Message: message}}
	}
	file, err := parser.ParseFile(fset, path, src, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, []finding.Problem{{Location: locate(path, src, list[0].Pos.Offset), Message: list[0].Msg}}
	}
	return file, finding.ProblemsOf(err)
}

func locate(path string, src []byte, offset int) finding.Location {
	before := src[:min(offset, len(src))]
	return finding.Location{File: path, Line: bytes.Count(before, []byte("\n")) + 1, Column: len(before) - bytes.LastIndexByte(before, '\n')}
}

// Check type-checks a package. It returns the package or problems, never both.
func Check(path string, fset *token.FileSet, files []*ast.File, config types.Config, info *types.Info) (*types.Package, []finding.Problem) {
	var problems []finding.Problem
	config.Error = func(err error) {
		typeErr, _ := errors.AsType[types.Error](err)
		// A message that starts with a tab continues the previous error.
		if len(problems) == maxTypeErrors || strings.HasPrefix(typeErr.Msg, "\t") || config.FakeImportC && concernsC(typeErr) {
			return
		}
		position := fset.PositionFor(typeErr.Pos, false)
		location := finding.Location{File: position.Filename, Line: position.Line, Column: position.Column}
		problems = append(problems, finding.Problem{Location: location, Message: typeErr.Msg})
	}
	pkg, _ := config.Check(path, fset, files, info) // config.Error has seen every error
	if problems != nil {
		return nil, problems
	}
	return pkg, nil
}

// concernsC reports whether an error only follows from not running cgo, which
// leaves every C type invalid.
func concernsC(err types.Error) bool {
	return strings.Contains(err.Msg, "invalid type") || strings.Contains(err.Msg, "invalid operand")
}

// RebuildAdvice explains, if it applies, that code written for goVersion may
// have failed to load only because this binary's type checker is older.
func RebuildAdvice(goVersion string) []finding.Problem {
	if version.Compare(version.Lang(goVersion), version.Lang(runtime.Version())) <= 0 || !version.IsValid(runtime.Version()) {
		return nil
	}
	return []finding.Problem{{Message: fmt.Sprintf(
		"this apilint was built with %s and may not understand code for %s; rebuild it with GOTOOLCHAIN=%s go install github.com/apilint/apilint/cmd/apilint@latest (in a checkout: go install ./cmd/apilint)",
		runtime.Version(), version.Lang(goVersion), toolchainFor(goVersion))}}
}

// toolchainFor turns a language version such as go1.27 into a release.
func toolchainFor(goVersion string) string {
	if goVersion == version.Lang(goVersion) {
		return goVersion + ".0"
	}
	return goVersion
}
