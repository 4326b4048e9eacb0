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
)

// failsVisibly reports whether a call ends the program, retries the work or
// answers a request with a failure.
func (c *checker) failsVisibly(call *ast.CallExpr) bool {
	fn := symbol.Callee(c.info, call)
	return flow.EndsProgram(c.info, call) || c.writesFailure(call) || fn != nil && (retries(fn) || c.helperFails(fn))
}

// retries goes by name and shape, since controllers often declare an interface
// of their own for the part of a work queue that they use.
func retries(fn *types.Func) bool {
	parameters := fn.Signature().Params()
	takesDelay := parameters.Len() > 0 && symbol.IsType(parameters.At(parameters.Len()-1).Type(), "time.Duration")
	name := strings.ToLower(fn.Name())
	return strings.HasSuffix(name, "ratelimited") && startsWithWord(fn.Name(), "add", "enqueue") ||
		strings.HasPrefix(name, "requeue") ||
		takesDelay && strings.HasSuffix(name, "after") && startsWithWord(fn.Name(), "add", "enqueue")
}

// setsRequeue matches Result{RequeueAfter: d}, result.Requeue = true and
// AddOpts{RateLimited: true}.
func (c *checker) setsRequeue(target, value ast.Expr) bool {
	field, ok := named(c.info, target).(*types.Var)
	return ok && field.IsField() && slices.Contains([]string{"Requeue", "RequeueAfter", "RateLimited"}, field.Name()) && !isZero(c.info, value)
}

func (c *checker) writesFailure(call *ast.CallExpr) bool {
	if slices.ContainsFunc(call.Args, c.isFailureStatus) {
		return true
	}
	callee := named(c.info, call.Fun)
	if callee != nil && callee.Name() == "WriteHeader" && len(call.Args) == 1 && hasBasicInfo(c.info.TypeOf(call.Args[0]), types.IsInteger) {
		code, known := constantInt(c.info, call.Args[0])
		return !known || isFailureCode(code)
	}
	// http.Error(w, text, code), replyForbidden(w), failed.ServeHTTP(w, r), reply(w, 503)
	return slices.ContainsFunc(call.Args, c.isResponseWriter) &&
		(hasWord(types.ExprString(call.Fun), failureWords...) || slices.ContainsFunc(call.Args, c.isFailureNumber))
}

var failureWords = []string{"error", "err", "fail", "failed", "failure", "forbidden", "unauthorized", "bad", "found", "reject", "deny"}

func (c *checker) isResponseWriter(expr ast.Expr) bool {
	return symbol.IsType(c.info.TypeOf(expr), "net/http.ResponseWriter")
}

// isFailureStatus matches http.StatusBadRequest and those above it.
func (c *checker) isFailureStatus(expr ast.Expr) bool {
	return packagePath(named(c.info, expr)) == "net/http" && c.isFailureNumber(expr)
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
	c.alwaysFails[fn] = slices.ContainsFunc(decl.Body.List, func(statement ast.Stmt) bool {
		expr, ok := statement.(*ast.ExprStmt)
		return ok && asCall(expr.X) != nil && c.failsVisibly(asCall(expr.X))
	})
	return c.alwaysFails[fn]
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
		if !hasBasicInfo(c.info.TypeOf(expr), types.IsBoolean) && slices.ContainsFunc(expr.Args, c.containsNewError) {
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
	if v, ok := named(c.info, expr).(*types.Var); ok && v.Kind() == types.PackageVar {
		return isError(v.Type()) // a sentinel
	}
	return c.info.Types[expr].Value != nil || isSet != nil && isSet(expr)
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
		return startsWithWord(fn.Name(), "new") && !hasWord(fn.Name(), "aggregate", "multi")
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
	makes := true
	ast.Inspect(decl.Body, func(node ast.Node) bool {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			makes = makes && len(ret.Results) == 1 && c.isNonNilError(c.definition(ret.Results[0]), nil)
		}
		_, isClosure := node.(*ast.FuncLit)
		return makes && !isClosure
	})
	c.alwaysErrors[fn] = makes
	return makes
}

func isContextError(info *types.Info, expr ast.Expr) bool {
	return symbol.IsCall(info, expr, "context.Context.Err", "context.Cause")
}
