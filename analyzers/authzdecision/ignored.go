package authzdecision

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

const decisionType = "k8s.io/apiserver/pkg/authorization/authorizer.Decision"

// A question is a call that asks whether something is allowed.
type question struct {
	call          *ast.CallExpr
	decision, err ast.Expr // what the results are assigned to
	advice        string
}

// checkCallers reports
//
//	_, _, err := authz.Authorize(ctx, attributes)
//	if err != nil { return err }
func checkCallers(pass *rule.Pass, values *flow.Values) {
	u := &uses{info: pass.Info, values: values}
	for call := range pass.Preorder((*ast.CallExpr)(nil)) {
		if q, ok := asQuestion(pass.Info, call); ok && u.heeded(q.err, call) && !u.heeded(q.decision, call) {
			q.report(pass)
		}
	}
}

func (q question) report(pass *rule.Pass) {
	pass.Report(rule.Finding{
		Kind: kindIgnored, Pos: q.call.Pos(), End: q.call.End(), Detail: rule.Code(q.call),
		Message: fmt.Sprintf("%s discards the decision of %s and goes by the error alone, so a denial passes; go on only if %s",
			pass.SymbolAt(q.call.Pos()), calleeName(q.call), q.advice),
	})
}

func calleeName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return types.ExprString(call.Fun)
}

// asQuestion goes by a call's results, so that an AuthorizerFunc and a wrapper
// count as much as an Authorizer.
func asQuestion(info *types.Info, c inspector.Cursor) (question, bool) {
	q := question{call: c.Node().(*ast.CallExpr)}
	results, ok := info.TypeOf(q.call).(*types.Tuple)
	if !ok || results.Len() < 2 || !symbol.IsError(results.At(results.Len()-1).Type()) {
		return q, false
	}
	switch first := symbol.TypeName(results.At(0).Type()); {
	case first == decisionType && asksAuthorizer(info, q.call):
		q.advice = "it is authorizer.DecisionAllow"
	case strings.HasPrefix(first, "k8s.io/api/authorization/") && strings.HasSuffix(first, "AccessReview") && calleeName(q.call) == "Create":
		q.advice = "the returned review has Status.Allowed"
	default:
		return q, false
	}
	q.decision, _ = flow.Receiving(c, 0)
	q.err, ok = flow.Receiving(c, results.Len()-1)
	return q, ok
}

// asksAuthorizer tells a check of access from, say, ParseDecision(text).
func asksAuthorizer(info *types.Info, call *ast.CallExpr) bool {
	return info.TypeOf(call).(*types.Tuple).Len() > 2 || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		return symbol.IsType(info.TypeOf(arg), "context.Context") || symbol.MethodNamed(info.TypeOf(arg), "GetVerb") != nil
	})
}
