package statuserr

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

// An endpoint is a method whose error the API server sends to the client.
type endpoint struct {
	flow.Routine
	admission bool
	// detached is set for a function that is only presumed to be one.
	detached bool
}

// A contract is a way in which the API server calls an endpoint.
type contract struct {
	method    string
	admission bool
	metBy     func(t types.Type, method *types.Func) bool
}

// findEndpoints starts from the package's types and not from its methods, since
// the method and the rest of its interface often come from different embedded types.
func findEndpoints(pass *rule.Pass, values *flow.Values) []endpoint {
	unclaimed := countMethods(pass)
	contracts := slices.DeleteFunc(append(importedContracts(pass), readContracts...), func(c contract) bool { return unclaimed[c.method] == 0 })
	if len(contracts) == 0 {
		return nil
	}
	var endpoints []endpoint
	claimed := map[*types.Func]bool{}
	for _, t := range declaredTypes(pass) {
		for _, c := range contracts {
			if unclaimed[c.method] == 0 {
				continue
			}
			method := symbol.MethodNamed(t, c.method)
			if method == nil || claimed[method.Origin()] || !c.metBy(t, method) {
				continue
			}
			if routine, ok := values.Declared(method); ok {
				claimed[method.Origin()] = true
				unclaimed[c.method]--
				endpoints = append(endpoints, endpoint{Routine: routine, admission: c.admission})
			}
		}
	}
	return endpoints
}

// countMethods returns how many methods of each name the package declares.
func countMethods(pass *rule.Pass) map[string]int {
	counts := map[string]int{}
	for _, file := range pass.AllFiles {
		for _, decl := range file.Decls {
			if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil {
				counts[method.Name.Name]++
			}
		}
	}
	return counts
}

// declaredTypes lists the package's types that can have concrete methods. A
// generic one is given as its methods see it.
func declaredTypes(pass *rule.Pass) []types.Type {
	var declared []types.Type
	scope := pass.Pkg.Scope()
	for _, name := range scope.Names() {
		object, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || pass.FileAt(object.Pos()) == nil {
			continue
		}
		named, ok := object.Type().(*types.Named)
		switch {
		case !ok || types.IsInterface(named):
		case named.TypeParams().Len() > 0 && named.NumMethods() > 0:
			if receiver := symbol.Named(named.Method(0).Signature().Recv().Type()); receiver != nil {
				declared = append(declared, receiver)
			}
		case named.TypeParams().Len() == 0:
			declared = append(declared, named)
		}
	}
	return declared
}

// importedContracts reads the contracts from the library itself, so that they
// follow its version.
func importedContracts(pass *rule.Pass) []contract {
	var contracts []contract
	for _, pkg := range append([]*types.Package{pass.Pkg}, pass.Pkg.Imports()...) {
		if pkg != pass.Pkg && !pass.Imports(pkg.Path()) {
			continue
		}
		switch pkg.Path() {
		case restPath:
			contracts = append(contracts, contractsOf(pkg, pkg.Scope().Names(), false)...)
		case admissionPath:
			contracts = append(contracts, contractsOf(pkg, []string{"MutationInterface", "ValidationInterface"}, true)...)
		}
	}
	return contracts
}

func contractsOf(pkg *types.Package, names []string, admission bool) []contract {
	var contracts []contract
	for _, name := range names {
		object, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || !object.Exported() {
			continue
		}
		iface, ok := object.Type().Underlying().(*types.Interface)
		if !ok {
			continue
		}
		implements := func(t types.Type, _ *types.Func) bool { return types.Implements(types.NewPointer(t), iface) }
		for method := range iface.ExplicitMethods() {
			if signature := method.Signature(); signature.Params().Len() > 0 && errorIndex(signature) >= 0 {
				contracts = append(contracts, contract{method.Name(), admission, implements})
			}
		}
	}
	return contracts
}

const (
	objectType      = runtimePath + ".Object"
	listOptionsType = "k8s.io/apimachinery/pkg/apis/meta/internalversion.ListOptions"
)

// readContracts are the storage methods that can be written with no import of
// package rest, whose scope is then out of reach.
var readContracts = []contract{
	readContract("Get", []string{"string", metaPath + ".GetOptions"}, objectType),
	readContract("Get", []string{"string", objectType}, objectType),
	readContract("List", []string{listOptionsType}, objectType),
	readContract("Watch", []string{listOptionsType}, "k8s.io/apimachinery/pkg/watch.Interface"),
	readContract("ConvertToTable", []string{objectType, objectType}, metaPath+".Table"),
	readContract("ResourceLocation", []string{"string"}, "net/url.URL", "net/http.RoundTripper"),
}

// readContract describes a method by the parameters after its context and the
// results before its error. Its type must have the New of a rest.Storage too.
func readContract(name string, params []string, results ...string) contract {
	params, results = append([]string{"context.Context"}, params...), append(results, "error")
	return contract{method: name, metBy: func(t types.Type, method *types.Func) bool {
		if !hasShape(method.Signature(), params, results) {
			return false
		}
		constructor := symbol.MethodNamed(t, "New")
		return constructor != nil && hasShape(constructor.Signature(), nil, []string{objectType})
	}}
}

// errorIndex returns the index of a function's last result if that is an error, or -1.
func errorIndex(signature *types.Signature) int {
	last := signature.Results().Len() - 1
	if last < 0 || !symbol.ImplementsError(signature.Results().At(last).Type()) {
		return -1
	}
	return last
}
