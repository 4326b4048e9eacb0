package swallowederr

import (
	"go/ast"
	"go/token"
	"go/types"
	"net/http"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// failsVisibly reports whether a call ends the program, retries the work or
// answers a request with a failure.
func (c *checker) failsVisibly(call *ast.CallExpr) bool {
	fn := symbol.Callee(c.info, call)
	return flow.EndsProgram(c.info, call) || c.writesFailure(call) || c.deniesAdmission(call) ||
		fn != nil && (retries(fn) || c.helperFails(fn) && !c.writesSuccess(call))
}

// deniesAdmission matches controller-runtime's Denied and Errored, under either package's name.
func (c *checker) deniesAdmission(call *ast.CallExpr) bool {
	callee := named(c.info, call.Fun)
	if !strings.HasPrefix(symbol.PackagePath(callee), "sigs.k8s.io/controller-runtime/pkg/webhook") {
		return false
	}
	return callee.Name() == "Denied" || callee.Name() == "Errored" || callee.Name() == "ValidationResponse" && isZero(c.info, call.Args[0])
}

// isDenial matches an AdmissionResponse that is filled in, and does not allow.
func (c *checker) isDenial(literal *ast.CompositeLit) bool {
	t := symbol.Named(c.info.TypeOf(literal))
	if t == nil || t.Obj().Name() != "AdmissionResponse" {
		return false
	}
	denies := false
	for _, element := range literal.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok {
			switch types.ExprString(field.Key) {
			case "Allowed":
				return isZero(c.info, field.Value)
			case "Result":
				denies = true
			}
		}
	}
	return denies
}

// retries goes by name and shape, since controllers often declare an interface
// of their own for the part of a work queue that they use.
func retries(fn *types.Func) bool {
	parameters := fn.Signature().Params()
	takesDelay := parameters.Len() > 0 && symbol.IsType(parameters.At(parameters.Len()-1).Type(), "time.Duration")
	name := strings.ToLower(fn.Name())
	return strings.HasSuffix(name, "ratelimited") && words.Starts(fn.Name(), "add", "enqueue") ||
		strings.HasPrefix(name, "requeue") ||
		takesDelay && strings.HasSuffix(name, "after") && words.Starts(fn.Name(), "add", "enqueue")
}

// setsRequeue matches Result{RequeueAfter: d}, result.Requeue = true and
// AddOpts{RateLimited: true}.
func (c *checker) setsRequeue(target, value ast.Expr) bool {
	field, ok := named(c.info, target).(*types.Var)
	return ok && field.IsField() && slices.Contains([]string{"Requeue", "RequeueAfter", "RateLimited"}, field.Name()) && !isZero(c.info, value)
}

// marksFailure matches "run.failed = true", which someone else will act on.
func (c *checker) marksFailure(target ast.Expr, a assignment) bool {
	flag := named(c.info, target)
	return flag != nil && !a.zero && symbol.IsBasic(flag.Type(), types.IsBoolean) && words.Has(flag.Name(), "failed", "failure")
}

func (c *checker) writesFailure(call *ast.CallExpr) bool {
	if slices.ContainsFunc(call.Args, c.isFailureStatus) {
		return true
	}
	callee := named(c.info, call.Fun)
	if callee != nil && callee.Name() == "WriteHeader" && len(call.Args) == 1 && symbol.IsBasic(c.info.TypeOf(call.Args[0]), types.IsInteger) {
		code, known := constantInt(c.info, call.Args[0])
		return !known || isFailureCode(code)
	}
	// http.Error(w, text, code), replyForbidden(w), failed.ServeHTTP(w, r), reply(w, 503)
	return slices.ContainsFunc(call.Args, c.isResponseWriter) &&
		(words.Has(types.ExprString(call.Fun), failureWords...) || slices.ContainsFunc(call.Args, c.isFailureNumber))
}

// writesSuccess matches reply(w, http.StatusOK), whatever else reply can write.
func (c *checker) writesSuccess(call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, c.isResponseWriter) && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		code, _ := constantInt(c.info, arg)
		return http.StatusOK <= code && code < http.StatusBadRequest
	})
}

var failureWords = []string{"error", "err", "fail", "failed", "failure", "forbidden", "unauthorized", "bad", "found", "reject", "deny"}

func (c *checker) isResponseWriter(expr ast.Expr) bool {
	return symbol.IsType(c.info.TypeOf(expr), "net/http.ResponseWriter")
}

// isFailureStatus matches http.StatusBadRequest and those above it, a gRPC code
// other than OK, and an authorizer's denial.
func (c *checker) isFailureStatus(expr ast.Expr) bool {
	status, ok := named(c.info, expr).(*types.Const)
	if !ok {
		return false
	}
	switch symbol.PackagePath(status) {
	case "net/http":
		return c.isFailureNumber(expr)
	case "google.golang.org/grpc/codes":
		return status.Name() != "OK"
	case "k8s.io/apiserver/pkg/authorization/authorizer":
		return status.Name() == "DecisionDeny"
	}
	return false
}

func (c *checker) isFailureNumber(expr ast.Expr) bool {
	code, ok := constantInt(c.info, expr)
	return ok && isFailureCode(code)
}

func isFailureCode(code int64) bool { return http.StatusBadRequest <= code && code < 600 }

// helperFails reports whether a function of this package fails visibly in a
// statement that is under no condition.
func (c *checker) helperFails(fn *types.Func) bool {
	fails, known := c.alwaysFails[fn]
	decl, ok := c.pass.FuncDecl(fn)
	if known || !ok {
		return fails
	}
	c.alwaysFails[fn] = false // for recursion
	c.alwaysFails[fn] = c.blockFails(decl.Body) || len(decl.Body.List) == 1 && c.buildsFailure(finalReturn(decl.Body.List))
	return c.alwaysFails[fn]
}

// blockFails reports whether one of a block's own statements is a call that fails visibly.
func (c *checker) blockFails(block *ast.BlockStmt) bool {
	return slices.ContainsFunc(block.List, func(statement ast.Stmt) bool {
		expr, ok := statement.(*ast.ExprStmt)
		return ok && asCall(expr.X) != nil && c.failsVisibly(asCall(expr.X))
	})
}

// buildsFailure reports whether a return, which may be nil, spells a denial or a retry.
func (c *checker) buildsFailure(ret *ast.ReturnStmt) bool {
	return ret != nil && slices.ContainsFunc(ret.Results, func(expr ast.Expr) bool {
		if address, ok := expr.(*ast.UnaryExpr); ok {
			expr = address.X
		}
		literal, ok := expr.(*ast.CompositeLit)
		return ok && c.isFailureLiteral(literal) || asCall(expr) != nil && c.deniesAdmission(asCall(expr))
	})
}

// isFailureLiteral matches Result{Requeue: true}, Reply{Code: http.StatusGone} and a denial.
func (c *checker) isFailureLiteral(literal *ast.CompositeLit) bool {
	return c.isDenial(literal) || slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		field, ok := element.(*ast.KeyValueExpr)
		return ok && (c.setsRequeue(field.Key, field.Value) || c.isFailureStatus(field.Value))
	})
}

// containsNewError reports whether expr is certainly an error, or is built around one.
func (c *checker) containsNewError(expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		return expr.Op == token.AND && (c.isNonNilError(expr, nil) || c.containsNewError(expr.X))
	case *ast.KeyValueExpr:
		return c.containsNewError(expr.Value)
	case *ast.CompositeLit:
		return isError(c.info.TypeOf(expr)) || slices.ContainsFunc(expr.Elts, c.containsNewError)
	case *ast.CallExpr: // Errored(errBadRequest), but not errors.Is(err, errBusy)
		if !symbol.IsBasic(c.info.TypeOf(expr), types.IsBoolean) && slices.ContainsFunc(expr.Args, c.containsNewError) {
			return true
		}
	}
	return c.isNonNilError(expr, nil)
}

// isNonNilError reports whether expr is certainly an error. isSet, which may be
// nil, knows that of local variables.
func (c *checker) isNonNilError(expr ast.Expr, isSet func(ast.Expr) bool) bool {
	expr = ast.Unparen(expr)
	if !holdsErrors(c.info.TypeOf(expr)) {
		return false
	}
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return len(expr.Elts) > 0 || isError(c.info.TypeOf(expr))
	case *ast.UnaryExpr:
		return expr.Op == token.AND
	case *ast.CallExpr:
		return c.makesError(expr, isSet)
	}
	return symbol.IsSentinel(c.info, expr) || c.info.Types[expr].Value != nil || isSet != nil && isSet(expr)
}

func (c *checker) makesError(call *ast.CallExpr, isSet func(ast.Expr) bool) bool {
	if isSet != nil && isSet(call) {
		return true
	}
	// Most wrappers, such as errors.Join and errors.Wrap, turn nil into nil.
	wraps := false
	for _, arg := range call.Args {
		if c.isNonNilError(arg, isSet) {
			return true
		}
		wraps = wraps || holdsErrors(c.info.TypeOf(arg))
	}
	fn := symbol.Callee(c.info, call)
	if fn == nil {
		return c.info.Types[call.Fun].IsType() && !wraps && !isZero(c.info, call.Args[0])
	}
	if decl, ok := c.pass.FuncDecl(fn); ok {
		return c.helperMakesError(fn, decl)
	}
	if fn.Name() == "Errorf" || isContextError(c.info, call) {
		return true
	}
	if wraps {
		return words.Starts(fn.Name(), "new") && !words.Has(fn.Name(), "aggregate", "multi")
	}
	return len(call.Args) > 0 && isError(c.info.TypeOf(call)) && isErrorHelper(fn) && !slices.Contains([]string{"Join", "Combine"}, fn.Name())
}

// helperMakesError reports whether all that a function of this package does is
// to build an error.
func (c *checker) helperMakesError(fn *types.Func, decl *ast.FuncDecl) bool {
	if makes, known := c.alwaysErrors[fn]; known {
		return makes
	}
	c.alwaysErrors[fn] = false // for recursion
	c.alwaysErrors[fn] = !slices.ContainsFunc(ownReturns(decl), func(ret *ast.ReturnStmt) bool {
		return len(ret.Results) != 1 || !c.isNonNilError(c.definition(ret.Results[0]), nil)
	})
	return c.alwaysErrors[fn]
}

func isContextError(info *types.Info, expr ast.Expr) bool {
	return symbol.IsCall(info, expr, "context.Context.Err", "context.Cause")
}
