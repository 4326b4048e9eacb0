package deleteresult

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

const (
	runtimePath = "k8s.io/apimachinery/pkg/runtime"
	metaPath    = "k8s.io/apimachinery/pkg/apis/meta/v1"
	storagePath = "k8s.io/apiserver/pkg/registry/rest"
	storePath   = "k8s.io/apiserver/pkg/registry/generic/registry"
	statusType  = metaPath + ".Status"
)

// responses judges what a package does with the results of deletes.
type responses struct {
	pass   *rule.Pass
	info   *types.Info
	values *flow.Values
	usage  func() usage

	checked   map[ast.Node]bool // deletes whose result has had its type tested
	decodings []decoding
}

func checkResponses(pass *rule.Pass, values *flow.Values) {
	r := &responses{
		pass: pass, info: pass.Info, values: values, checked: map[ast.Node]bool{},
		usage: sync.OnceValue(func() usage { return readUsage(pass) }),
	}
	for c := range pass.Preorder((*ast.TypeAssertExpr)(nil), (*ast.CallExpr)(nil)) {
		if _, isCall := c.Node().(*ast.CallExpr); isCall {
			r.noteDecoding(c)
		} else {
			r.checkAssertion(c)
		}
	}
	r.checkDecodings()
}

// checkAssertion reports
//
//	obj, _, err := storage.Delete(ctx, name, validate, options)
//	pod := obj.(*corev1.Pod)
func (r *responses) checkAssertion(c inspector.Cursor) {
	node := c.Node().(*ast.TypeAssertExpr)
	if !symbol.IsType(r.info.TypeOf(node.X), runtimePath+".Object") {
		return
	}
	call, index := r.values.Source(c.ChildAt(edge.TypeAssertExpr_X, -1))
	if index != 0 || r.checked[call.Node()] || !r.returnsDeleteResult(call) {
		return
	}
	if r.isCheck(c) {
		r.checked[call.Node()] = true
		return
	}
	target := r.info.TypeOf(node.Type)
	if !fitsOneAnswer(target) || r.isGuarded(c, call) || r.alwaysReturns(call, target) {
		return
	}
	r.pass.Report(rule.Finding{
		Kind: kindResponse, Pos: node.Pos(), End: node.End(), Detail: rule.Code(node),
		Message: fmt.Sprintf("%s asserts the result of a delete to %s without a check, so it fails when the answer is %s; use a type switch with a case for each",
			r.pass.SymbolAt(node.Pos()), types.ExprString(node.Type), otherAnswer(target)),
	})
}

func otherAnswer(t types.Type) string {
	if symbol.IsType(t, statusType) {
		return "the object"
	}
	return "a metav1.Status"
}

// returnsDeleteResult matches a rest.GracefulDeleter's Delete, and Get on the
// result of a DELETE request.
func (r *responses) returnsDeleteResult(c inspector.Cursor) bool {
	call, ok := c.Node().(*ast.CallExpr)
	if !ok {
		return false
	}
	if symbol.IsCall(r.info, call, clientPath+".Result.Get") {
		_, ok := r.deleteRequest(c)
		return ok
	}
	method, _ := r.values.Source(c.ChildAt(edge.CallExpr_Fun, -1))
	fn := symbol.Callee(r.info, &ast.CallExpr{Fun: method.Node().(ast.Expr)})
	return fn != nil && fn.Name() == "Delete" && fn.Signature().Results().Len() == 3 &&
		slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(param *types.Var) bool {
			return symbol.IsType(param.Type(), storagePath+".ValidateObjectFunc")
		})
}

// isCheck matches a type switch, "x, ok :=", and "x, _ :=" where x is compared with nil.
func (r *responses) isCheck(assertion inspector.Cursor) bool {
	if assertion.Node().(*ast.TypeAssertExpr).Type == nil {
		return true
	}
	flag, ok := flow.Receiving(assertion, 1)
	if !ok || types.ExprString(flag) != "_" {
		return ok
	}
	value, _ := flow.Receiving(assertion, 0)
	variable := symbol.Var(r.info, value)
	return variable == nil || r.usage().nilTested[variable]
}

// fitsOneAnswer reports whether a type holds either the object or a Status, but not both.
func fitsOneAnswer(t types.Type) bool {
	if _, isParam := types.Unalias(t).(*types.TypeParam); t == nil || isParam || !types.IsInterface(t) {
		return t != nil
	}
	// A Status has no ObjectMeta.
	return symbol.MethodNamed(t, "GetName") != nil || symbol.MethodNamed(t, "GetObjectMeta") != nil
}

// isGuarded matches an assertion under a test that tells the two answers apart:
//
//	if !deleted { pod := obj.(*corev1.Pod) }
//	if isStatus(obj) { return }
func (r *responses) isGuarded(assertion, call inspector.Cursor) bool {
	node := assertion.Node().(*ast.TypeAssertExpr)
	result, wantsStatus := symbol.Var(r.info, node.X), symbol.IsType(r.info.TypeOf(node.Type), statusType)
	return slices.ContainsFunc(flow.Premises(r.info, assertion), func(p flow.Premise) bool {
		if source, index := r.values.Source(p.At); source == call && index == 1 {
			return p.Holds == wantsStatus
		}
		operand, _ := p.NilTest(r.info)
		return operand == nil && !p.At.Contains(assertion) && flow.Mentions(r.info, p.At, result)
	})
}

// alwaysReturns reports whether the package shows that this delete has one answer.
func (r *responses) alwaysReturns(call inspector.Cursor, target types.Type) bool {
	if symbol.IsCall(r.info, call.Node().(ast.Expr), clientPath+".Result.Get") {
		return false
	}
	if r.usage().asksForObject && !symbol.IsType(target, statusType) {
		return true
	}
	method, ok := r.values.Called(call)
	if !ok {
		return false
	}
	for ret := range flow.OwnReturns(method.Cursor) {
		results := ret.Node().(*ast.ReturnStmt).Results
		if len(results) != 3 {
			return false
		}
		if t := r.info.TypeOf(results[0]); t == nil || !flow.IsNil(r.info, results[0]) && !types.AssignableTo(t, target) {
			return false
		}
	}
	return true
}

// usage is what it takes a reading of the whole package to know.
type usage struct {
	nilTested map[*types.Var]bool
	// asksForObject is set if the package turns on a Store's ReturnDeletedObject,
	// or asks a storage about it.
	asksForObject bool
}

func readUsage(pass *rule.Pass) usage {
	u := usage{nilTested: map[*types.Var]bool{}}
	for c := range pass.Preorder((*ast.BinaryExpr)(nil), (*ast.Ident)(nil)) {
		switch node := c.Node().(type) {
		case *ast.BinaryExpr:
			if operand, _ := (flow.Fact{Cond: node}).NilTest(pass.Info); operand != nil {
				u.nilTested[symbol.Var(pass.Info, operand)] = true
			}
		case *ast.Ident:
			u.asksForObject = u.asksForObject || asksForObject(pass.Info, c)
		}
	}
	return u
}

func asksForObject(info *types.Info, ident inspector.Cursor) bool {
	node := ident.Node().(*ast.Ident)
	if node.Name != "ReturnDeletedObject" && node.Name != "DeleteReturnsDeletedObject" {
		return false
	}
	if pair, ok := ident.Parent().Node().(*ast.KeyValueExpr); ok && types.ExprString(pair.Value) == "false" {
		return false
	}
	used := info.Uses[node]
	return used != nil && used.Pkg() != nil && (used.Pkg().Path() == storePath || used.Pkg().Path() == storagePath)
}
