package statuserr

import (
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

// checkEndpoints reports the mistaken errors that reach a client from a storage
// method or an admission plugin, each once.
func checkEndpoints(pass *rule.Pass, values *flow.Values) {
	t := &tracer{info: pass.Info, values: values, frames: map[flow.Routine][]*frame{}, writes: map[flow.Routine]writes{}}
	r := reporter{pass: pass, visited: map[*failure]bool{}, reported: map[ast.Expr]bool{}}
	endpoints := findEndpoints(pass, values)
	for _, e := range append(endpoints, findDetached(pass, values, endpoints)...) {
		// That a function returns a status elsewhere shows that its errors go to the client.
		if sent := t.serve(e).sentToClient(); !e.detached || sent.is(status) {
			r.reportAll(e, sent)
		}
	}
}

// sentToClient describes what an endpoint returns, or gives to a rest.Responder.
func (f *frame) sentToClient() *failure {
	sent := []*failure{f.resultFailure(errorIndex(f.routine.Signature))}
	for call := range f.routine.Preorder((*ast.CallExpr)(nil)) {
		if node := call.Node().(*ast.CallExpr); len(node.Args) == 1 && symbol.IsCall(f.info, node, restPath+".Responder.Error") {
			sent = append(sent, f.failure(call.ChildAt(edge.CallExpr_Args, 0), 0))
		}
	}
	return anyOf(sent...)
}

type reporter struct {
	pass     *rule.Pass
	visited  map[*failure]bool
	reported map[ast.Expr]bool
}

func (r reporter) reportAll(e endpoint, sent *failure) {
	if r.visited[sent] {
		return
	}
	r.visited[sent] = true
	if sent.at != nil && !r.reported[sent.at] {
		r.reported[sent.at] = true
		r.pass.Report(rule.Finding{
			Kind: sent.kind, Pos: sent.at.Pos(), End: sent.at.End(),
			Message: r.message(e, sent), Detail: rule.Code(sent.at),
		})
	}
	for _, alternative := range sent.alternatives {
		r.reportAll(e, alternative)
	}
}

func (r reporter) message(e endpoint, mistake *failure) string {
	subject := r.pass.SymbolAt(mistake.at.Pos())
	if caller := r.pass.SymbolAt(e.Node().Pos()); caller != subject {
		subject += ", reached from " + caller + ","
	}
	var maker string
	switch at := mistake.at.(type) {
	case *ast.CallExpr:
		maker = types.ExprString(at.Fun)
	case *ast.CompositeLit:
		maker = types.TypeString(r.pass.Info.TypeOf(at), func(*types.Package) string { return "" })
	}
	if mistake.kind == kindWrapped {
		return fmt.Sprintf("%s wraps an API status error in %s, so the client gets a 500 in place of its code; return one status error, unwrapped", subject, maker)
	}
	advice := "a status error such as apierrors.NewBadRequest, NewInvalid or NewNotFound"
	if e.admission {
		advice = "it inside admission.NewForbidden"
	}
	return fmt.Sprintf("%s rejects the request with %s, which the client gets as a 500; return %s", subject, maker, advice)
}
