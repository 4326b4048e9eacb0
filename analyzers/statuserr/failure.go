package statuserr

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// A failure is what is known of the errors that an expression may hold.
type failure struct {
	traits traits

	// kind and at are set where making this error is a mistake, provided that it
	// reaches the client.
	kind string
	at   ast.Expr

	alternatives []*failure
}

// traits are the properties that at least one of a failure's errors has.
type traits uint8

const (
	status    traits = 1 << iota // it has a code that is worth keeping
	rejection                    // it has no status, and says that the request is bad
	relayed                      // it is the error of a callback that the function was given
	mistaken                     // it has a kind
)

// Failures are shared and never changed.
var (
	unknown       = &failure{}
	someStatus    = &failure{traits: status}
	someRejection = &failure{traits: rejection}
)

func (e *failure) is(t traits) bool { return e.traits&t != 0 }

func (e *failure) without(t traits) *failure {
	return &failure{traits: e.traits &^ t, alternatives: []*failure{e}}
}

func anyOf(alternatives ...*failure) *failure {
	merged := &failure{}
	for _, e := range alternatives {
		merged.traits |= e.traits
		if e.is(mistaken) {
			merged.alternatives = append(merged.alternatives, e)
		}
	}
	return merged
}

// failure describes one result of an expression, if that is an error or a list of them.
func (f *frame) failure(expr inspector.Cursor, index int) *failure {
	expr = flow.SkipParens(expr)
	node := expr.Node().(ast.Expr)
	t := symbol.ResultType(f.info, node, index)
	if list, ok := t.(*types.Slice); ok {
		t = list.Elem()
	}
	switch {
	case !symbol.ImplementsError(t), symbol.IsCall(f.info, node, apiErrorsPath+".NewInternalError", fieldPath+".InternalError"):
		return unknown
	case hasStatus(t), returnsStatus(f.info, node):
		return someStatus
	case symbol.IsType(t, fieldPath+".Error"), symbol.IsCall(f.info, node, fieldPath+".ErrorList.ToAggregate"):
		return f.fieldFailure(expr)
	}
	switch node.(type) {
	case *ast.Ident:
		return f.variableFailure(symbol.Var(f.info, node), expr)
	case *ast.CallExpr:
		return f.callFailure(expr, index)
	case *ast.UnaryExpr, *ast.IndexExpr, *ast.SliceExpr:
		operand, _ := expr.FirstChild()
		if _, ok := operand.Node().(*ast.CompositeLit); ok {
			return f.literalFailure(operand) // only its address is an error
		}
		return f.failure(operand, 0)
	case *ast.CompositeLit:
		return f.literalFailure(expr)
	}
	return unknown
}

// fieldFailure describes the outcome of a validation, which may be of stored data.
func (f *frame) fieldFailure(expr inspector.Cursor) *failure {
	source, _ := f.values.Source(expr)
	call, ok := source.Node().(*ast.CallExpr)
	if !ok {
		return unknown
	}
	if symbol.IsType(f.info.TypeOf(call), fieldPath+".Error") && strings.HasPrefix(symbol.CalleeName(f.info, call), fieldPath+".") && f.rejectsAt(source) {
		return someRejection // field.Required(path, "")
	}
	list, ok := flow.MethodOperand(f.info, source)
	if f.operandsOrigin(source) != fromServer || ok && f.origin(list, 0) != fromServer {
		return someRejection
	}
	return unknown
}

// literalFailure describes []error{err} and &myError{cause: err}.
func (f *frame) literalFailure(literal inspector.Cursor) *failure {
	node := literal.Node().(*ast.CompositeLit)
	parts := f.failuresOf(symbol.ErrorsInside(f.info, literal))
	switch _, isList := f.info.TypeOf(node).(*types.Slice); {
	case isList:
		return parts
	case parts.is(status) && f.endpoint:
		return &failure{traits: mistaken, kind: kindWrapped, at: node}
	}
	return unknown // a helper gives an error a type so that its caller can convert it
}

func (f *frame) failuresOf(exprs []inspector.Cursor) *failure {
	var all []*failure
	for _, expr := range exprs {
		all = append(all, f.failure(expr, 0))
	}
	return anyOf(all...)
}

func (f *frame) callFailure(call inspector.Cursor, index int) *failure {
	node := call.Node().(*ast.CallExpr)
	switch {
	case symbol.BuildsPlainError(f.info, node):
		return f.plainFailure(call)
	case symbol.IsBuiltin(f.info, node, "append"), f.info.Types[node.Fun].IsType(), translatesStorageError(f.info, node):
		return f.failuresOf(symbol.ErrorsInside(f.info, call))
	case isAggregation(f.info, node):
		parts := f.failuresOf(symbol.ErrorsInside(f.info, call))
		if parts.is(status) {
			return anyOf(&failure{traits: mistaken, kind: kindWrapped, at: node}, parts.without(status))
		}
		return parts
	}
	if callee := f.callee(call); callee != nil {
		result := callee.resultFailure(index)
		if result.is(relayed) {
			return anyOf(result, f.callbackFailure(call))
		}
		return result
	}
	if parses(f.info, node) && f.isGivenRequest(call) {
		return someRejection
	}
	if runsCallback(f.info, node) {
		return &failure{traits: relayed}
	}
	// Code that is out of sight is taken to hand back the error of a callback.
	return anyOf(f.callbackFailure(call), f.hookFailure(call, index))
}

// plainFailure describes a call of errors.New, fmt.Errorf or their like.
func (f *frame) plainFailure(call inspector.Cursor) *failure {
	node := call.Node().(ast.Expr)
	operands := symbol.ErrorsInside(f.info, call)
	cause := f.failuresOf(operands)
	isSentinel := func(c inspector.Cursor) bool { return symbol.IsSentinel(f.info, c.Node().(ast.Expr)) }
	isCause := func(c inspector.Cursor) bool { return !isSentinel(c) }
	plain := &failure{traits: rejection | mistaken, kind: kindPlain, at: node}
	switch {
	case cause.is(status):
		return &failure{traits: mistaken, kind: kindWrapped, at: node}
	case cause.is(mistaken):
		return cause
	case cause.is(rejection):
		return plain
	case slices.ContainsFunc(operands, isCause), !f.rejectsAt(call):
		return unknown
	case len(operands) > 0 && !f.endpoint:
		return someRejection // the caller may look for the sentinel and convert the error
	}
	return plain
}

// isGivenRequest reports whether a parser reads the request. A pointer after
// the first argument is where it writes.
func (f *frame) isGivenRequest(call inspector.Cursor) bool {
	for i, arg := range flow.CallArgs(call) {
		t := f.info.TypeOf(arg.Node().(ast.Expr))
		_, isPointer := t.(*types.Pointer)
		if t != nil && (i == 0 || !isPointer && !types.IsInterface(t)) && f.origin(arg, 0) == fromRequest {
			return true
		}
	}
	return f.origin(call.ChildAt(edge.CallExpr_Fun, -1), 0) == fromRequest
}

func (f *frame) resultFailure(index int) *failure {
	results := f.routine.Signature.Results()
	if index < 0 || index >= results.Len() {
		return unknown
	}
	if known, ok := f.returned[index]; ok {
		return known
	}
	f.returned[index] = unknown // for a recursive call
	if f.isRewrittenOnReturn(results.At(index)) {
		return unknown
	}
	var all []*failure
	for ret := range flow.OwnReturns(f.routine.Cursor) {
		if operand, i, ok := returnedOperand(ret, index); ok {
			all = append(all, f.failure(operand, i))
		} else {
			all = append(all, f.variableFailure(results.At(index), ret))
		}
	}
	f.returned[index] = anyOf(all...)
	return f.returned[index]
}

// isRewrittenOnReturn matches
//
//	defer func() { err = toStatus(err) }()
//	defer toStatus(&err)
func (f *frame) isRewrittenOnReturn(result *types.Var) bool {
	if result.Name() == "" {
		return false
	}
	isResult := func(c inspector.Cursor) bool { return symbol.Var(f.info, c.Node().(ast.Expr)) == result }
	for deferred := range f.routine.Preorder((*ast.DeferStmt)(nil)) {
		for _, use := range symbol.ErrorsInside(f.info, deferred) {
			if !isResult(use) {
				continue
			}
			switch parent := use.Parent().Node().(type) {
			case *ast.UnaryExpr:
				return parent.Op == token.AND
			case *ast.AssignStmt:
				value, _ := use.Parent().LastChild()
				if use != value && slices.ContainsFunc(symbol.ErrorsInside(f.info, value), isResult) {
					return true
				}
			}
		}
	}
	return false
}
