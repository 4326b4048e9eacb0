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
	finder := meansFinder{pass.Info, map[inspector.Cursor]*means{}}
	for call := range pass.Preorder((*ast.CallExpr)(nil)) {
		node := call.Node().(*ast.CallExpr)
		if len(node.Args) != 3 || !symbol.IsCall(pass.Info, node, "net/http.Error") {
			continue
		}
		m := finder.at(call)
		if m == nil || isLastResort(pass.Info, values, call) {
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

// A meansFinder finds what the code around a call could send a Status with.
type meansFinder struct {
	info *types.Info
	// known holds the answer for each function, which all calls in it share.
	known map[inspector.Cursor]*means
}

func (m meansFinder) at(call inspector.Cursor) *means {
	functions := slices.Collect(call.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)))
	if len(functions) == 0 {
		return nil
	}
	handler := functions[0]
	found, ok := m.known[handler]
	if ok {
		return found
	}
	for _, fn := range functions {
		if found = m.inSignature(fn.Node(), handler); found != nil {
			break
		}
	}
	m.known[handler] = found
	return found
}

func (m meansFinder) inSignature(fn ast.Node, handler inspector.Cursor) *means {
	var signature *types.Signature
	switch fn := fn.(type) {
	case *ast.FuncLit:
		signature, _ = m.info.TypeOf(fn).(*types.Signature)
	case *ast.FuncDecl:
		signature, _ = m.info.TypeOf(fn.Name).(*types.Signature)
	}
	if signature == nil {
		return nil
	}
	for param := range signature.Params().Variables() {
		if isMeans(param.Type()) {
			return &means{nameOf(param), param.Type()}
		}
		// A server's whole config is in scope in many handlers that are no part of its API.
		if field := fieldMeans(param); field != nil && flow.Mentions(m.info, handler, param) {
			return field
		}
	}
	if signature.Recv() == nil {
		return nil
	}
	return fieldMeans(signature.Recv())
}

func fieldMeans(holder *types.Var) *means {
	field := meansField(holder.Type(), holder.Pkg(), map[*types.Named]bool{})
	if field == nil {
		return nil
	}
	return &means{nameOf(holder) + "." + field.Name(), field.Type()}
}

// nameOf returns the name of a variable, or of its named type if it has none.
func nameOf(variable *types.Var) string {
	if variable.Name() == "" || variable.Name() == "_" {
		return symbol.Named(variable.Type()).Obj().Name()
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
		if operand, isNil := p.NilTest(info); operand != nil && isMeans(info.TypeOf(operand)) {
			return isNil
		}
		source, succeeded := values.Outcome(p)
		return !succeeded && symbol.IsCall(info, source.Node().(ast.Expr),
			runtimePath+".Encode", runtimePath+".Encoder.Encode", runtimePath+".SerializerInfoForMediaType",
			negotiationPath+".NegotiateOutputMediaType", negotiationPath+".NegotiateOutputMediaTypeStream", negotiationPath+".NegotiateMediaTypeOptions")
	})
}
