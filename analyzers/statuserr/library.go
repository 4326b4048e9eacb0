package statuserr

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

const (
	admissionPath = "k8s.io/apiserver/pkg/admission"
	restPath      = "k8s.io/apiserver/pkg/registry/rest"
	storePath     = "k8s.io/apiserver/pkg/registry/generic/registry"
	apiErrorsPath = "k8s.io/apimachinery/pkg/api/errors"
	metaPath      = "k8s.io/apimachinery/pkg/apis/meta/v1"
	runtimePath   = "k8s.io/apimachinery/pkg/runtime"
	fieldPath     = "k8s.io/apimachinery/pkg/util/validation/field"
)

// hasStatus is the API server's own test of an error: Status() metav1.Status.
func hasStatus(t types.Type) bool {
	method := symbol.MethodNamed(t, "Status")
	return method != nil && hasShape(method.Signature(), nil, []string{metaPath + ".Status"})
}

// hasShape compares a signature with type names, for types whose package may
// not be among the direct imports.
func hasShape(signature *types.Signature, params, results []string) bool {
	named := func(v *types.Var, name string) bool {
		return symbol.IsType(v.Type(), name) || types.Unalias(v.Type()).String() == name
	}
	return slices.EqualFunc(slices.Collect(signature.Params().Variables()), params, named) &&
		slices.EqualFunc(slices.Collect(signature.Results().Variables()), results, named)
}

// returnsStatus matches the library's calls that are declared to return error,
// and whose errors are meant for the client as they are.
func returnsStatus(info *types.Info, expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	if verb, ok := strings.CutPrefix(symbol.CalleeName(info, call), storePath+".Store."); ok {
		return slices.Contains([]string{"Get", "Create", "Update", "Delete"}, verb)
	}
	return symbol.IsType(info.TypeOf(call.Fun), restPath+".ValidateObjectFunc", restPath+".ValidateObjectUpdateFunc") ||
		symbol.IsCall(info, call, admissionPath+".NewForbidden", admissionPath+".NewNotFound",
			restPath+".BeforeCreate", restPath+".BeforeUpdate", restPath+".BeforeDelete")
}

// translatesStorageError matches the library's calls that turn an error of etcd's
// into a status, and hand back any other.
func translatesStorageError(info *types.Info, call *ast.CallExpr) bool {
	name := symbol.CalleeName(info, call)
	return strings.HasPrefix(name, "k8s.io/apiserver/pkg/storage/errors.Interpret") || name == restPath+".CheckGeneratedNameError"
}

func isAggregation(info *types.Info, call *ast.CallExpr) bool {
	return symbol.IsCall(info, call, "errors.Join", "k8s.io/apimachinery/pkg/util/errors.NewAggregate",
		"go.uber.org/multierr.Append", "go.uber.org/multierr.Combine", "github.com/hashicorp/go-multierror.Append")
}

// isStatusTest matches apierrors.IsNotFound(err) and its kin.
func isStatusTest(info *types.Info, call *ast.CallExpr) bool {
	name, ok := strings.CutPrefix(symbol.CalleeName(info, call), apiErrorsPath+".Is")
	return ok && name != "InternalError" && name != "UnexpectedObjectError" && len(call.Args) == 1
}

// parses reports whether a call can fail only because of what it is given. With
// no facts about other packages, that is told from the words that Go code uses
// for it, and from the lack of a context, which a call that does I/O takes.
func parses(info *types.Info, call *ast.CallExpr) bool {
	fn := symbol.Callee(info, call)
	if fn == nil || fn.Pkg() == nil || takesContext(info, call) {
		return false
	}
	switch fn.Pkg().Path() {
	case "strconv", "regexp", "k8s.io/apimachinery/pkg/labels", "k8s.io/apimachinery/pkg/fields":
		return true
	}
	return words.Has(fn.Name(), "Parse", "Unmarshal", "Decode", "Unescape", "Validate", "Compile", "Split") ||
		strings.HasSuffix(fn.Name(), "AsSelector")
}

// looksUp reports whether a call fails when there is nothing under its key.
func looksUp(info *types.Info, call *ast.CallExpr) bool {
	fn := symbol.Callee(info, call)
	return fn != nil && words.Has(fn.Name(), "Get", "Lookup", "Find", "Load", "Stat")
}

// fillsArgument reports whether a call may copy one argument into another.
func fillsArgument(info *types.Info, call *ast.CallExpr) bool {
	fn := symbol.Callee(info, call)
	return fn != nil && (words.Has(fn.Name(), "Unmarshal", "Decode", "Convert") ||
		strings.Contains(fn.Name(), "FromUnstructured") || fn.Name() == "DeepCopyInto")
}

// consultsServer reports whether a call's results may come from somewhere other
// than its arguments.
func consultsServer(info *types.Info, call *ast.CallExpr) bool {
	fn := symbol.Callee(info, call)
	return fn == nil || fn.Signature().Recv() != nil || doesIO(info, call)
}

// fetches reports whether one result of such a call is data of the server's, and
// not a yes, a no or something computed from the arguments:
//
//	pod, err := client.Get(ctx, name)  // fetched
//	pod, err := lister.Get(name)       // fetched by a key
//	usage, err := evaluator.Usage(pod) // computed
func fetches(info *types.Info, call *ast.CallExpr, index int) bool {
	result := symbol.ResultType(info, call, index)
	if _, canFail := info.TypeOf(call).(*types.Tuple); !canFail || isVerdict(result) {
		return false
	}
	isKey := func(arg ast.Expr) bool { return isScalar(info.TypeOf(arg)) }
	return doesIO(info, call) || !isScalar(result) && slices.ContainsFunc(call.Args, isKey)
}

func isScalar(t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(*types.Basic)
	return ok
}

func isCollection(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t.Underlying().(type) {
	case *types.Map, *types.Slice:
		return true
	}
	return false
}

func doesIO(info *types.Info, call *ast.CallExpr) bool {
	if fn := symbol.Callee(info, call); fn != nil && fn.Pkg() != nil {
		if root, _, _ := strings.Cut(fn.Pkg().Path(), "/"); root == "os" || root == "io" || root == "net" {
			return true
		}
	}
	return takesContext(info, call)
}

func takesContext(info *types.Info, call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isContext(info.TypeOf(arg)) })
}

func isContext(t types.Type) bool { return symbol.IsType(t, "context.Context") }

// isVerdict reports whether a type holds a yes or a no.
func isVerdict(t types.Type) bool {
	basic, ok := types.Unalias(t).(*types.Basic)
	return ok && basic.Info()&types.IsBoolean != 0 || symbol.IsType(t, "k8s.io/apiserver/pkg/authorization/authorizer.Decision")
}
