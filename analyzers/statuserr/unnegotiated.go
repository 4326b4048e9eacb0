package statuserr

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

const (
	serializerType  = runtimePath + ".NegotiatedSerializer"
	responderType   = restPath + ".Responder"
	negotiationPath = "k8s.io/apiserver/pkg/endpoints/handlers/negotiation"
)

// checkHandlers reports http.Error where a Status could have been sent.
func checkHandlers(pass *rule.Pass, values *flow.Values) {
	if !pass.Imports("net/http") {
		return
	}
	for call := range pass.Preorder((*ast.CallExpr)(nil)) {
		node := call.Node().(*ast.CallExpr)
		if len(node.Args) != 3 || !symbol.IsCall(pass.Info, node, "net/http.Error") {
			continue
		}
		m, ok := meansInScope(pass.Info, call)
		if !ok || isLastResort(pass.Info, values, call) {
			continue
		}
		pass.Report(rule.Finding{
			Kind: kindUnnegotiated, Pos: node.Pos(), End: node.End(), Detail: rule.Code(node),
			Message: fmt.Sprintf("%s answers with http.Error, so the client gets text and not a Status; pass a status error to %s", pass.SymbolAt(node.Pos()), m.advice()),
		})
	}
}

// A means is a parameter or a field with which a handler can send a Status.
type means struct {
	expr string
	typ  types.Type
}

func (m means) advice() string {
	if symbol.IsType(m.typ, responderType) {
		return m.expr + ".Error"
	}
	return "responsewriters.ErrorNegotiated with " + m.expr
}

func isMeans(t types.Type) bool { return symbol.IsType(t, serializerType, responderType) }

// meansInScope searches the functions around a node, innermost first.
func meansInScope(info *types.Info, at inspector.Cursor) (means, bool) {
	for fn := range at.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)) {
		var signature *types.Signature
		switch fn := fn.Node().(type) {
		case *ast.FuncLit:
			signature, _ = info.TypeOf(fn).(*types.Signature)
		case *ast.FuncDecl:
			signature, _ = info.TypeOf(fn.Name).(*types.Signature)
		}
		if signature == nil {
			continue
		}
		for param := range signature.Params().Variables() {
			if isMeans(param.Type()) {
				return means{nameOr(param, symbol.Named(param.Type()).Obj().Name()), param.Type()}, true
			}
		}
		if receiver := signature.Recv(); receiver != nil {
			if field := meansField(receiver.Type(), receiver.Pkg(), map[*types.Named]bool{}); field != nil {
				return means{nameOr(receiver, symbol.Named(receiver.Type()).Obj().Name()) + "." + field.Name(), field.Type()}, true
			}
		}
	}
	return means{}, false
}

func nameOr(variable *types.Var, fallback string) string {
	if variable.Name() == "" || variable.Name() == "_" {
		return fallback
	}
	return variable.Name()
}

// meansField finds a field, promoted or not, that pkg can use.
func meansField(t types.Type, pkg *types.Package, seen map[*types.Named]bool) *types.Var {
	named := symbol.Named(t)
	if named == nil || seen[named] {
		return nil
	}
	seen[named] = true
	fields, ok := named.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	for field := range fields.Fields() {
		if isMeans(field.Type()) && (field.Exported() || field.Pkg() == pkg) {
			return field
		}
		if field.Embedded() {
			if promoted := meansField(field.Type(), pkg, seen); promoted != nil {
				return promoted
			}
		}
	}
	return nil
}

// isLastResort reports whether a node runs because the serializer is missing or
// has failed, when text is all that is left.
func isLastResort(info *types.Info, values *flow.Values, at inspector.Cursor) bool {
	return slices.ContainsFunc(flow.Premises(info, at), func(p flow.Premise) bool {
		tested, failed := p.At, !p.Holds // !ok
		if operand, isNil := p.NilTest(info); operand != nil {
			if isMeans(info.TypeOf(operand)) {
				return isNil
			}
			tested, _ = p.At.FindNode(operand)
			failed = !isNil // err != nil
		}
		source, _ := values.Source(tested)
		return failed && symbol.IsCall(info, source.Node().(ast.Expr),
			runtimePath+".Encode", runtimePath+".Encoder.Encode", runtimePath+".SerializerInfoForMediaType",
			negotiationPath+".NegotiateOutputMediaType", negotiationPath+".NegotiateOutputMediaTypeStream", negotiationPath+".NegotiateMediaTypeOptions")
	})
}
