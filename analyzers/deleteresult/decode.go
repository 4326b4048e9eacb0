package deleteresult

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

const clientPath = "k8s.io/client-go/rest"

// maxChain is how many calls back from a result its request's verb is looked for.
const maxChain = 64

// A decoding is a call that reads the body of a DELETE response.
type decoding struct {
	call    *ast.CallExpr
	request ast.Node   // the call that chose the verb
	target  types.Type // nil if any answer fits
}

// noteDecoding matches
//
//	client.Delete().Name(name).Do(ctx).Into(target)
//	body, err := client.Delete().Name(name).DoRaw(ctx); json.Unmarshal(body, target)
func (r *responses) noteDecoding(c inspector.Cursor) {
	call := c.Node().(*ast.CallExpr)
	fn := symbol.Callee(r.info, call)
	if fn == nil {
		return
	}
	response := c
	switch name := fn.Name(); {
	case name == "Unmarshal" && len(call.Args) == 2:
		response, _ = r.values.Source(c.ChildAt(edge.CallExpr_Args, 0))
	case name != "Into" && name != "Get" || symbol.Name(fn) != clientPath+".Result."+name:
		return
	}
	request, ok := r.deleteRequest(response)
	if !ok {
		return
	}
	d := decoding{call: call, request: request}
	if last := len(call.Args) - 1; last >= 0 {
		d.target = r.narrowTarget(c.ChildAt(edge.CallExpr_Args, last))
	}
	r.decodings = append(r.decodings, d)
}

// deleteRequest follows a chain of calls on a rest.Request and its Result back
// to the one that chose the verb, if that is DELETE.
func (r *responses) deleteRequest(link inspector.Cursor) (ast.Node, bool) {
	for range maxChain {
		call, ok := link.Node().(*ast.CallExpr)
		if !ok {
			break
		}
		fn := symbol.Callee(r.info, call)
		if fn == nil {
			break
		}
		if symbol.IsType(r.info.TypeOf(call), clientPath+".Request") && (fn.Name() == "Delete" || fn.Name() == "Verb") {
			return call, fn.Name() == "Delete" || len(call.Args) == 1 && r.isDeleteVerb(call.Args[0])
		}
		operand, ok := flow.MethodOperand(r.info, link)
		if !ok || !symbol.IsType(r.info.TypeOf(operand.Node().(ast.Expr)), clientPath+".Request", clientPath+".Result") {
			break
		}
		link = r.previousLink(operand)
	}
	return nil, false
}

// previousLink is Source, but also steps over "if cond { req = req.Param(...) }".
func (r *responses) previousLink(operand inspector.Cursor) inspector.Cursor {
	source, _ := r.values.Source(operand)
	bindings := r.values.Of(source)
	if len(bindings) < 2 || !bindings[len(bindings)-1].Value.Valid() {
		return source
	}
	for _, b := range bindings[:len(bindings)-1] {
		if !b.Value.Valid() || leftmostVar(r.info, b.Value) != b.Var {
			return source
		}
	}
	return bindings[len(bindings)-1].Value
}

// leftmostVar returns the req of req.Name(name).Body(body).
func leftmostVar(info *types.Info, chain inspector.Cursor) *types.Var {
	for ident := range chain.Preorder((*ast.Ident)(nil)) {
		return symbol.Var(info, ident.Node().(ast.Expr))
	}
	return nil
}

func (r *responses) isDeleteVerb(verb ast.Expr) bool {
	value := r.info.Types[verb].Value
	return value != nil && value.Kind() == constant.String && constant.StringVal(value) == "DELETE"
}

// narrowTarget returns the type of an API object that can hold only one of the answers, or nil.
func (r *responses) narrowTarget(arg inspector.Cursor) types.Type {
	source, index := r.values.Source(arg)
	t := symbol.ResultType(r.info, source.Node().(ast.Expr), index)
	if _, isParam := types.Unalias(t).(*types.TypeParam); t == nil || types.IsInterface(t) && !isParam {
		return nil
	}
	holdsAnything := symbol.MethodNamed(t, "UnstructuredContent") != nil || symbol.IsType(t, runtimePath+".Unknown", metaPath+".PartialObjectMetadata")
	if holdsAnything || symbol.MethodNamed(t, "GetObjectKind") == nil || symbol.IsType(t, metaPath+".TypeMeta", runtimePath+".TypeMeta") {
		return nil
	}
	return t
}

// checkDecodings reports each response whose decodings all expect the same answer.
func (r *responses) checkDecodings() {
	first, settled := map[ast.Node]decoding{}, map[ast.Node]bool{}
	for _, d := range r.decodings {
		earlier, ok := first[d.request]
		if !ok {
			first[d.request], earlier = d, d
		}
		if d.target == nil || otherAnswer(d.target) != otherAnswer(earlier.target) {
			settled[d.request] = true
		}
	}
	for _, d := range r.decodings {
		if settled[d.request] {
			continue
		}
		settled[d.request] = true
		target := d.call.Args[len(d.call.Args)-1]
		r.pass.Report(rule.Finding{
			Kind: kindResponse, Pos: decoderName(d.call).Pos(), End: d.call.End(), Detail: rule.Code(target),
			Message: fmt.Sprintf("%s decodes a DELETE response into %s only, which is not filled when the answer is %s; call Get and switch on the type, or Error if the body is not needed",
				r.pass.SymbolAt(d.call.Pos()), types.TypeString(d.target, (*types.Package).Name), otherAnswer(d.target)),
		})
	}
}

// decoderName returns the Into of a chain, which may span many lines.
func decoderName(call *ast.CallExpr) ast.Expr {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	return call.Fun
}
