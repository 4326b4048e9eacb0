// Package analyze runs the suite's analyzers on one loaded package.
//
// It is what all three hosts share. It can be this small because no analyzer
// uses facts, so packages are independent of each other.
package analyze

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/finding"
)

// A Suite is the analyzers that apply to a package.
type Suite struct {
	Analyzers []*analysis.Analyzer
	// Key changes whenever the analyzers could judge the same code differently.
	Key string
}

// NeedsTypes reports whether any analyzer reads more than syntax.
func (s *Suite) NeedsTypes() bool { return slices.ContainsFunc(s.Analyzers, needsTypes) }

// In this suite, only the analyzers that read no types run despite type errors.
func needsTypes(a *analysis.Analyzer) bool { return !a.RunDespiteErrors }

// A Unit is a package, ready to be analysed.
type Unit struct {
	ID       string
	Fset     *token.FileSet
	Files    []*ast.File
	Pkg      *types.Package // nil if the package was not, or could not be, type-checked
	Info     *types.Info
	ReadFile func(name string) ([]byte, error)
}

// NewInfo returns the type information that analyzers expect, with about the
// room that the files will need.
func NewInfo(files []*ast.File) *types.Info {
	sourceBytes := 0
	for _, file := range files {
		sourceBytes += int(file.FileEnd - file.FileStart)
	}
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, sourceBytes/24),
		Defs:         make(map[*ast.Ident]types.Object, sourceBytes/160),
		Uses:         make(map[*ast.Ident]types.Object, sourceBytes/32),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

// Run returns the reports of the analyzers that succeeded and the errors of
// those that did not. If the unit has no types, it skips those that need them.
func (s *Suite) Run(unit Unit) ([]*finding.Report, error) {
	r := runner{unit: unit, results: map[*analysis.Analyzer]any{}}
	var reports []*finding.Report
	for _, analyzer := range s.Analyzers {
		if report, ok := r.resultOf(analyzer).(*finding.Report); ok {
			reports = append(reports, report)
		}
	}
	return reports, errors.Join(r.failures...)
}

type runner struct {
	unit     Unit
	results  map[*analysis.Analyzer]any // nil for one that failed or was skipped
	failures []error
}

func (r *runner) resultOf(analyzer *analysis.Analyzer) any {
	if result, done := r.results[analyzer]; done {
		return result
	}
	r.results[analyzer] = nil
	if needsTypes(analyzer) && r.unit.Pkg == nil {
		return nil
	}
	inputs := map[*analysis.Analyzer]any{}
	for _, required := range analyzer.Requires {
		inputs[required] = r.resultOf(required)
		// A rule can do without another rule's report, but not without its other inputs.
		if inputs[required] == nil && required.ResultType != reflect.TypeFor[*finding.Report]() {
			return nil
		}
	}
	result, err := r.call(analyzer, inputs)
	if err != nil {
		r.failures = append(r.failures, fmt.Errorf("rule %s: %w", analyzer.Name, err))
		return nil
	}
	r.results[analyzer] = result
	return result
}

func (r *runner) call(analyzer *analysis.Analyzer, inputs map[*analysis.Analyzer]any) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("crashed on package %s, which is a bug in apilint: %v (in %s)", r.unit.ID, cause, panicSite())
		}
	}()
	return analyzer.Run(&analysis.Pass{
		Analyzer: analyzer, Fset: r.unit.Fset, Files: r.unit.Files, Pkg: r.unit.Pkg, TypesInfo: r.unit.Info,
		ResultOf: inputs, ReadFile: r.unit.ReadFile,
		Report: func(analysis.Diagnostic) {}, // the result says the same, and more
	})
}

// panicSite names the function of ours that is panicking, for a bug report.
func panicSite() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if _, name, ours := strings.Cut(frame.Function, "/apilint/"); ours || !more {
			return fmt.Sprintf("%s, line %d", name, frame.Line)
		}
	}
}
