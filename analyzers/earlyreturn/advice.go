package earlyreturn

import (
	"go/ast"
	"go/types"
	"go/version"
	"path"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/option"
)

func loopProblem(l *loop) string {
	list := types.ExprString(l.list)
	if _, isLiteral := l.list.(*ast.CompositeLit); isLiteral || len(list) > 60 {
		return "returns at the first failure in this loop, so later ones go unreported"
	}
	return "returns at the first failure in its loop over " + list + ", so later ones go unreported"
}

func sequenceProblem(later, earlier *condition) string {
	call, failed := later.delegate(), earlier.delegate()
	isTelling := call != nil && call.callee != nil && !strings.EqualFold(call.callee.Name(), "validate") && (failed == nil || failed.callee != call.callee)
	if isTelling && len(later.subject()) > 1 {
		return "returns this failure before it calls " + call.callee.Name() + ", which does not depend on it"
	}
	return "returns this failure before it checks " + later.otherSubject(earlier).String() + ", which does not depend on it"
}

// A method is a way to return several errors as one result.
type method int

const (
	byHand      method = iota // nothing at hand combines errors
	byAppend                  // the result is a list
	byCombiner                // its type has a method for that
	byStatus                  // one API status error lists them
	byNewResult               // its type holds a single error
	byAggregator
)

// A remedy is how one function should report all that it finds.
type remedy struct {
	method method
	result types.Type
	// name is the list type, the method, the constructor or the aggregator.
	name       string
	aggregator aggregator
}

// An aggregator is a function that combines errors.
type aggregator struct {
	path, name string
	imports    []string // names to import its package by, best first
	// callable is set if it takes all errors at once: variadic, or as a slice.
	callable, variadic bool
	// skipsNil is set if it is known to ignore nil, and to return nil for nothing.
	skipsNil bool
}

var (
	errorsJoin   = aggregator{path: "errors", name: "Join", imports: []string{"errors", "stderrors", "goerrors"}, callable: true, variadic: true, skipsNil: true}
	newAggregate = aggregator{path: utilErrorsPath, name: "NewAggregate", imports: []string{"utilerrors", "kerrors"}, callable: true, skipsNil: true}
)

// remedyFor follows the result type, and for a plain error what goes into it.
func (s *scanner) remedyFor(f *function) remedy {
	if f.remedy == nil {
		chosen := s.chooseRemedy(f)
		f.remedy = &chosen
	}
	return *f.remedy
}

func (s *scanner) chooseRemedy(f *function) remedy {
	t := f.signature.Results().At(f.slots[0]).Type()
	typeName := types.TypeString(t, func(pkg *types.Package) string {
		if pkg == s.pass.Pkg {
			return ""
		}
		return pkg.Name()
	})
	if isErrorList(t) {
		return remedy{method: byAppend, result: t, name: typeName}
	}
	if constructor := s.statusConstructor(f); constructor != "" {
		return remedy{method: byStatus, result: t, name: constructor}
	}
	for _, candidate := range []types.Type{t, s.firstFailureType(f)} {
		if combiner := combiningMethod(candidate); combiner != nil {
			return remedy{method: byCombiner, result: t, name: combiner.Name()}
		}
	}
	if !symbol.IsError(t) && !symbol.IsType(t, utilErrorsPath+".Aggregate") && len(s.options.Aggregators) == 0 {
		return remedy{method: byNewResult, result: t, name: typeName}
	}
	a, ok := s.aggregatorFor(f, t)
	if !ok {
		return remedy{method: byHand, result: t}
	}
	return remedy{method: byAggregator, result: t, name: s.spell(a, f), aggregator: a}
}

// firstFailureType returns the type that f puts into its error result, or nil.
func (s *scanner) firstFailureType(f *function) types.Type {
	for _, c := range f.checks {
		if results := c.exit.ret.Results; c.judgesInput() && len(results) > f.slots[0] {
			return s.info.TypeOf(results[f.slots[0]])
		}
	}
	return nil
}

// statusConstructor names what gives f's failures a response code, if they have
// or may have one.
func (s *scanner) statusConstructor(f *function) string {
	for _, e := range f.exits {
		if e.wrapping.status != "" && !e.blameless {
			return e.wrapping.status
		}
	}
	isAttributes := func(v *types.Var) bool { return symbol.IsType(v.Type(), admissionPath+".Attributes") }
	if isStatusType(f.signature.Results().At(f.slots[0]).Type()) || slices.ContainsFunc(operandsOf(f.signature), isAttributes) {
		return "status error"
	}
	return ""
}

func (s *scanner) aggregatorFor(f *function, result types.Type) (aggregator, bool) {
	goVersion := s.info.FileVersions[s.pass.FileAt(f.body.Pos()).File]
	if goVersion == "" {
		goVersion = s.pass.Pkg.GoVersion()
	}
	switch {
	case len(s.options.Aggregators) > 0:
		return s.configuredAggregator(s.options.Aggregators[0], result), true
	case s.pass.Imports(utilErrorsPath):
		return newAggregate, true
	case goVersion == "" || version.Compare(goVersion, "go1.20") >= 0:
		return errorsJoin, symbol.IsError(result)
	}
	return newAggregate, s.pass.Module.Requires("k8s.io/apimachinery") != ""
}

// configuredAggregator knows the signature only if the package has the function
// in sight, which also means that calling it makes no import cycle.
func (c *checker) configuredAggregator(name option.Symbol, result types.Type) aggregator {
	for _, pkg := range append([]*types.Package{c.pass.Pkg}, c.pass.Pkg.Imports()...) {
		names := name.In(pkg.Path())
		if names == nil || pkg != c.pass.Pkg && !c.pass.Imports(pkg.Path()) {
			continue
		}
		a := aggregator{path: pkg.Path(), name: strings.Join(names, "."), imports: []string{pkg.Name()}}
		if fn, ok := pkg.Scope().Lookup(a.name).(*types.Func); ok && (fn.Exported() || pkg == c.pass.Pkg) {
			params, results := fn.Signature().Params(), fn.Signature().Results()
			a.variadic = fn.Signature().Variadic()
			a.callable = params.Len() == 1 && isPlainErrors(params.At(0).Type()) &&
				results.Len() == 1 && types.AssignableTo(results.At(0).Type(), result)
		}
		return a
	}
	qualifier, member, _ := strings.Cut(path.Base(string(name)), ".")
	return aggregator{name: member, imports: []string{qualifier}}
}

func isPlainErrors(t types.Type) bool {
	list, ok := underlying(t).(*types.Slice)
	return ok && symbol.IsError(list.Elem())
}

// spell names an aggregator as the file of f would.
func (s *scanner) spell(a aggregator, f *function) string {
	if a.path == s.pass.Pkg.Path() {
		return a.name
	}
	for _, spec := range s.pass.FileAt(f.body.Pos()).Imports {
		if imported := s.info.PkgNameOf(spec); imported != nil && imported.Imported().Path() == a.path && len(imported.Name()) > 1 {
			return imported.Name() + "." + a.name
		}
	}
	return a.imports[0] + "." + a.name
}

// call spells the aggregation of a list, given how the aggregator is spelt.
func (a aggregator) call(name, list string) string {
	if a.variadic {
		list += "..."
	}
	return name + "(" + list + ")"
}

// advice says how to stop returning early.
func (r remedy) advice() string {
	switch r.method {
	case byAppend:
		return "append each failure to one " + r.name + " and return it at the end"
	case byCombiner:
		return "combine the failures with " + r.name + " and return them at the end"
	case byStatus:
		return "collect a field.ErrorList and return one " + r.name + " under len(errs) > 0"
	case byNewResult:
		if symbol.IsType(r.result, fieldPath+".Error") {
			return "return a field.ErrorList instead and append each failure to it"
		}
		return "collect the failures and return them all, in a list or in one " + r.name
	case byAggregator:
		if r.aggregator.callable {
			return "collect the failures and return " + r.aggregator.call(r.name, r.listName()) + " at the end"
		}
		return "collect the failures and combine them with " + r.name
	}
	return "collect the failures and return one error that lists them all"
}

// listName avoids hiding a package that is itself called errs.
func (r remedy) listName() string {
	if strings.HasPrefix(r.name, "errs.") {
		return "allErrs"
	}
	return "errs"
}

// adviceForAll says how to return everything in an accumulator.
func (r remedy) adviceForAll(accumulator *types.Var) string {
	name, t := accumulator.Name(), accumulator.Type()
	switch {
	case types.AssignableTo(t, r.result) && (!isErrorList(t) || r.method == byAppend):
		return "return " + name
	case r.method == byStatus:
		return "return one " + r.name + " that lists all of " + name + " under len(" + name + ") > 0"
	case isFieldErrorList(t) && r.method != byNewResult:
		return "return " + name + ".ToAggregate()"
	case isPlainErrors(t) && r.aggregator.callable:
		return "return " + r.aggregator.call(r.name, name)
	}
	return "return an error that lists all of " + name
}

// adviceForBoth says how to return an accumulator and one more failure.
func (r remedy) adviceForBoth(accumulator *types.Var) string {
	return "add this result to " + accumulator.Name() + " and " + r.adviceForAll(accumulator)
}
