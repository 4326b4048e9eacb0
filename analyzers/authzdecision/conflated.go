package authzdecision

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
	"github.com/apilint/apilint/internal/rule"
)

// checkAuthorizeFuncs reports the first denial of each Authorize function whose
// caller cannot tell that from a failure.
func checkAuthorizeFuncs(pass *rule.Pass, values *flow.Values) {
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || !isAuthorize(fn.Name.Name) {
				continue
			}
			routine, ok := values.Declared(pass.Info.Defs[fn.Name])
			if !ok || routine.Signature.Results().Len() != 1 || !symbol.IsError(routine.Signature.Results().At(0).Type()) {
				continue
			}
			if a := readAnswers(pass.Info, values, routine); a.denial != nil && a.failure && !a.marked {
				pass.Report(rule.Finding{
					Kind: kindConflated, Pos: a.denial.Pos(), End: a.denial.End(),
					Message: rule.FuncSymbol(fn) + " returns this denial and a failed call's error alike, so callers cannot tell a 403 from a 500; wrap a sentinel error in the denial, or return a decision beside the error",
				})
			}
		}
	}
}

// isAuthorize matches Authorize and authorizeUser, but not Authorized or AuthorizerFor.
func isAuthorize(name string) bool { return words.Starts(name, "authorize") }

// answers sorts the errors that a function returns.
type answers struct {
	info   *types.Info
	values *flow.Values

	denial  ast.Expr // the first error made of text alone
	failure bool     // a callee's error is returned
	marked  bool     // some error has a type or a sentinel
}

func readAnswers(info *types.Info, values *flow.Values, routine flow.Routine) *answers {
	a := &answers{info: info, values: values}
	for ret := range flow.OwnReturns(routine.Cursor) {
		if result, ok := ret.FirstChild(); ok {
			a.add(result)
			continue
		}
		for _, b := range values.Reaching(routine.Signature.Results().At(0), ret) {
			if b.Value.Valid() {
				a.add(b.Value)
			}
		}
	}
	return a
}

func (a *answers) add(result inspector.Cursor) {
	source, _ := a.values.Source(result)
	expr := source.Node().(ast.Expr)
	switch {
	case flow.IsNil(a.info, expr):
	case a.isMarked(source):
		a.marked = true
	case !symbol.BuildsPlainError(a.info, expr):
		// "return next.Authorize(ctx)" hands over, and is no failure.
		a.failure = a.failure || !isReturned(source)
	default:
		causes := symbol.ErrorsInside(a.info, source)
		a.marked = a.marked || slices.ContainsFunc(causes, a.isMarked)
		a.failure = a.failure || len(causes) > 0
		if a.denial == nil && len(causes) == 0 && !a.followsFailure(source) {
			a.denial = expr
		}
	}
}

func isReturned(expr inspector.Cursor) bool {
	_, ok := flow.WithParens(expr).Parent().Node().(*ast.ReturnStmt)
	return ok
}

// isMarked matches a sentinel, an error of a concrete type, and a call that adds either.
func (a *answers) isMarked(c inspector.Cursor) bool {
	expr := c.Node().(ast.Expr)
	t := a.info.TypeOf(expr)
	if symbol.IsSentinel(a.info, expr) || symbol.ImplementsError(t) && !types.IsInterface(t) {
		return true
	}
	// return forbidden(err)
	_, isCall := expr.(*ast.CallExpr)
	return isCall && !symbol.BuildsPlainError(a.info, expr) && len(symbol.ErrorsInside(a.info, c)) > 0
}

// followsFailure reports whether a node runs only with some error non-nil.
func (a *answers) followsFailure(at inspector.Cursor) bool {
	return slices.ContainsFunc(flow.Premises(a.info, at), func(p flow.Premise) bool {
		operand, isNil := p.NilTest(a.info)
		return operand != nil && !isNil && symbol.ImplementsError(a.info.TypeOf(operand))
	})
}
