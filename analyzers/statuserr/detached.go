package statuserr

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

// findDetached returns the functions of a plugin's package that judge a request
// although no chain of calls leads to them from an endpoint, as when they are
// behind an interface or a queue.
func findDetached(pass *rule.Pass, values *flow.Values, endpoints []endpoint) []endpoint {
	if !slices.ContainsFunc(endpoints, func(e endpoint) bool { return e.admission }) {
		return nil
	}
	attached := reachable(pass.Info, values, endpoints)
	var detached []endpoint
	for decl := range pass.Preorder((*ast.FuncDecl)(nil)) {
		routine, ok := values.Declared(pass.Info.Defs[decl.Node().(*ast.FuncDecl).Name])
		if ok && !attached[routine] && errorIndex(routine.Signature) >= 0 &&
			slices.ContainsFunc(slices.Collect(routine.Signature.Params().Variables()), isAttributes) {
			detached = append(detached, endpoint{Routine: routine, admission: true, detached: true})
		}
	}
	return detached
}

func isAttributes(param *types.Var) bool {
	return symbol.IsType(param.Type(), admissionPath+".Attributes")
}

// reachable returns the endpoints and the functions that they mention, directly or not.
func reachable(info *types.Info, values *flow.Values, endpoints []endpoint) map[flow.Routine]bool {
	reached := map[flow.Routine]bool{}
	var visit func(flow.Routine)
	visit = func(routine flow.Routine) {
		if reached[routine] {
			return
		}
		reached[routine] = true
		for ident := range routine.Preorder((*ast.Ident)(nil)) {
			if next, ok := values.Declared(info.Uses[ident.Node().(*ast.Ident)]); ok {
				visit(next)
			}
		}
	}
	for _, e := range endpoints {
		visit(e.Routine)
	}
	return reached
}
