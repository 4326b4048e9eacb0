package statuserr

import (
	"go/types"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

// An endpoint is a method whose error the API server sends to the client.
type endpoint struct {
	flow.Routine
	admission bool
}

// A contract is an interface by which the API server calls an endpoint.
type contract struct {
	iface     *types.Interface
	method    string
	admission bool
}

// findEndpoints starts from the package's types and not from its methods, since
// the method and the rest of its interface often come from different embedded types.
func findEndpoints(pass *rule.Pass, values *flow.Values) []endpoint {
	contracts := importedContracts(pass)
	var endpoints []endpoint
	add := func(method *types.Func, admission bool) {
		if method == nil {
			return
		}
		if routine, ok := values.Declared(method); ok {
			endpoints = append(endpoints, endpoint{routine, admission})
		}
	}
	for _, t := range declaredTypes(pass) {
		for _, c := range contracts {
			if method := symbol.MethodNamed(t, c.method); method != nil && types.Implements(types.NewPointer(t), c.iface) {
				add(method, c.admission)
			}
		}
		for _, method := range readMethods(t) {
			add(method, false)
		}
	}
	return endpoints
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
		for method := range iface.ExplicitMethods() {
			if signature := method.Signature(); signature.Params().Len() > 0 && errorIndex(signature) >= 0 {
				contracts = append(contracts, contract{iface, method.Name(), admission})
			}
		}
	}
	return contracts
}

const (
	objectType      = runtimePath + ".Object"
	listOptionsType = "k8s.io/apimachinery/pkg/apis/meta/internalversion.ListOptions"
)

// readShapes are the storage methods that can be written with no import of
// package rest, whose scope is then out of reach.
var readShapes = []struct {
	method          string
	params, results []string
}{
	{"Get", []string{"context.Context", "string", metaPath + ".GetOptions"}, []string{objectType, "error"}},
	{"Get", []string{"context.Context", "string", objectType}, []string{objectType, "error"}},
	{"List", []string{"context.Context", listOptionsType}, []string{objectType, "error"}},
	{"Watch", []string{"context.Context", listOptionsType}, []string{"k8s.io/apimachinery/pkg/watch.Interface", "error"}},
	{"ConvertToTable", []string{"context.Context", objectType, objectType}, []string{metaPath + ".Table", "error"}},
	{"ResourceLocation", []string{"context.Context", "string"}, []string{"net/url.URL", "net/http.RoundTripper", "error"}},
}

// readMethods returns the methods of those shapes, if t has the New of a rest.Storage.
func readMethods(t types.Type) []*types.Func {
	if constructor := symbol.MethodNamed(t, "New"); constructor == nil || !hasShape(constructor.Signature(), nil, []string{objectType}) {
		return nil
	}
	var methods []*types.Func
	for _, shape := range readShapes {
		if method := symbol.MethodNamed(t, shape.method); method != nil && hasShape(method.Signature(), shape.params, shape.results) {
			methods = append(methods, method)
		}
	}
	return methods
}

// errorIndex returns the index of a function's last result if that is an error, or -1.
func errorIndex(signature *types.Signature) int {
	last := signature.Results().Len() - 1
	if last < 0 || !symbol.ImplementsError(signature.Results().At(last).Type()) {
		return -1
	}
	return last
}
