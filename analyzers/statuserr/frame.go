package statuserr

import (
	"go/ast"
	"go/types"
	"maps"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// maxFrames is how many different ways of calling one function are told apart.
// Further ones are not followed, which bounds the work.
const maxFrames = 16

// A tracer follows input into the functions of a package, and errors out of them.
type tracer struct {
	info   *types.Info
	values *flow.Values
	frames map[flow.Routine][]*frame
	writes map[flow.Routine]writes
}

// A frame is one function as it runs for one kind of caller. The same helper
// can reject a request for one caller and check the server's config for another.
type frame struct {
	*tracer
	invocation

	// Each question is answered once. An entry is made before the answer is
	// known, which ends recursion.
	origins   map[flow.Binding]origin
	failures  map[flow.Binding]*failure
	operands  map[inspector.Cursor]origin
	decisions map[decision]bool
	callees   map[inspector.Cursor]*frame
	results   map[int]origin
	returned  map[int]*failure
}

// An invocation is what a function knows of its caller.
type invocation struct {
	routine   flow.Routine
	outer     *frame // whose variables a literal captures
	arguments map[*types.Var]argument
	endpoint  bool // the caller is the API server
	rejecting bool // the caller has found the input bad
}

type argument struct {
	origin origin
	traits traits
}

// serve returns the frame in which the API server runs an endpoint.
func (t *tracer) serve(e endpoint) *frame {
	arguments := map[*types.Var]argument{}
	for param := range e.Signature.Params().Variables() {
		if isAttributes(param) || !e.detached && carriesRequest(param.Type()) {
			arguments[param] = argument{origin: fromRequest}
		}
	}
	if params := e.Signature.Params(); e.Node().(*ast.FuncDecl).Name.Name == "ConvertToTable" && params.Len() > 1 {
		delete(arguments, params.At(1)) // the object comes from storage
	}
	return t.newFrame(invocation{routine: e.Routine, arguments: arguments, endpoint: !e.detached})
}

func carriesRequest(param types.Type) bool {
	return !symbol.IsFunc(param) && !symbol.IsType(param, "context.Context", admissionPath+".ObjectInterfaces", responderType)
}

func (t *tracer) newFrame(in invocation) *frame {
	return &frame{
		tracer: t, invocation: in,
		origins: map[flow.Binding]origin{}, failures: map[flow.Binding]*failure{},
		operands: map[inspector.Cursor]origin{}, decisions: map[decision]bool{}, callees: map[inspector.Cursor]*frame{},
		results: map[int]origin{}, returned: map[int]*failure{},
	}
}

// callee returns the frame of a call into this package, or nil.
func (f *frame) callee(call inspector.Cursor) *frame {
	routine, ok := f.values.Called(call)
	if !ok {
		return nil
	}
	if _, known := f.callees[call]; !known {
		f.callees[call] = nil
		f.callees[call] = f.enter(invocation{routine: routine, arguments: f.argumentsOf(call, routine), rejecting: f.rejectsAt(call)})
	}
	return f.callees[call]
}

func (f *frame) argumentsOf(call inspector.Cursor, routine flow.Routine) map[*types.Var]argument {
	arguments := map[*types.Var]argument{}
	if receiver, ok := flow.MethodOperand(f.info, call); ok && routine.Signature.Recv() != nil {
		arguments[routine.Signature.Recv()] = argument{origin: f.origin(receiver, 0)}
	}
	params := routine.Signature.Params()
	for i, arg := range flow.CallArgs(call) {
		if params.Len() == 0 {
			break
		}
		param := params.At(min(i, params.Len()-1))
		arguments[param] = argument{
			origin: max(arguments[param].origin, f.origin(arg, 0)),
			traits: arguments[param].traits | f.failure(arg, 0).traits&^mistaken,
		}
	}
	return arguments
}

// enter returns the frame of an invocation, or nil if the function has too many.
func (f *frame) enter(in invocation) *frame {
	if _, isLiteral := in.routine.Node().(*ast.FuncLit); isLiteral {
		in.outer = f
		for in.outer != nil && !encloses(in.outer.routine.Node(), in.routine.Node()) {
			in.outer = in.outer.outer
		}
	}
	known := f.frames[in.routine]
	for _, other := range known {
		if other.outer == in.outer && other.rejecting == in.rejecting && maps.Equal(other.arguments, in.arguments) {
			return other
		}
	}
	if len(known) == maxFrames {
		return nil
	}
	entered := f.newFrame(in)
	f.frames[in.routine] = append(known, entered)
	return entered
}

func encloses(outer, inner ast.Node) bool {
	return outer.Pos() < inner.Pos() && inner.End() <= outer.End()
}

// owner returns the frame in which a binding is made.
func (f *frame) owner(b flow.Binding) *frame {
	for f.outer != nil && !f.routine.Contains(b.Name) {
		f = f.outer
	}
	return f
}

// returnedOperand returns the expression that gives one result of a return
// statement, and which of its own results does. It fails for a bare return.
func returnedOperand(ret inspector.Cursor, index int) (inspector.Cursor, int, bool) {
	switch count := len(ret.Node().(*ast.ReturnStmt).Results); {
	case count == 1:
		return ret.ChildAt(edge.ReturnStmt_Results, 0), index, true
	case index < count:
		return ret.ChildAt(edge.ReturnStmt_Results, index), 0, true
	}
	return inspector.Cursor{}, 0, false
}
