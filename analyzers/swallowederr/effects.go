package swallowederr

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// effects are what a step does with values, whichever of them are errors.
type effects struct {
	kept     []place // stored, sent, or passed to a call that may act on them
	returned []place
	logs     []logUse
	assigns  []assignment
	closures []*ast.FuncLit // that it makes

	fails        bool // it ends the program, retries the work or writes a 4xx or 5xx
	raises       bool // it hands on some error that is certainly not nil
	responds     bool // it calls a handler, logs quietly, or stores or does something in place of what failed
	works        bool // it calls something that is neither a logger nor pure
	runsClosures bool // it may run closures that were made earlier
}

// A logUse is a log call with the places that it prints.
type logUse struct {
	call  *ast.CallExpr
	loud  bool
	reads []place
}

// An assignment gives a local variable a new value.
type assignment struct {
	to    *local
	from  []place
	fresh bool     // the value comes from a call or a channel, and from no error seen before
	value ast.Expr // nil unless one expression gives exactly this value
	zero  bool
	grows bool // n++, or list = append(list, ...)
}

func (f *function) findEffects(s *step) {
	w := &walker{function: f, effects: &s.effects}
	switch node := s.node.(type) {
	case *ast.AssignStmt, *ast.ValueSpec, *ast.IncDecStmt:
		w.assign(node)
	case *ast.RangeStmt:
		w.iterate(node)
	case *ast.ReturnStmt:
		w.leave(node)
	case *ast.SendStmt:
		w.value(node.Chan)
		w.keep(node.Value)
	case *ast.ExprStmt:
		w.discard(node.X)
	case *ast.GoStmt:
		w.discard(node.Call)
	case *ast.DeferStmt:
		w.discard(node.Call)
	case ast.Expr:
		w.value(node)
	}
	if s.condition != nil {
		s.test = f.compile(s.condition)
	}
}

// A walker collects the effects of one step.
type walker struct {
	*function
	*effects
	errorsRead int // how many variables and fields that hold errors it has met
}

// read returns the places that expr is built from, and ignores its effects.
func (f *function) read(expr ast.Expr) []place {
	return (&walker{function: f, effects: new(effects)}).value(expr)
}

func (w *walker) keep(expr ast.Expr) {
	w.kept = append(w.kept, w.value(expr)...)
	w.raises = w.raises || w.containsNewError(expr)
}

func (w *walker) discard(expr ast.Expr) {
	if call := asCall(expr); call != nil {
		w.call(call, false)
		return
	}
	w.value(expr)
}

func (w *walker) leave(ret *ast.ReturnStmt) {
	w.runsClosures = true
	for _, expr := range ret.Results {
		w.returned = append(w.returned, w.value(expr)...)
		w.raises = w.raises || w.containsNewError(expr)
		w.fails = w.fails || w.isFailureStatus(expr)
	}
	for _, r := range w.results(ret) {
		if r.expr == nil && r.local != nil {
			w.returned = append(w.returned, place{root: r.local})
		}
	}
}

func (w *walker) assign(statement ast.Node) {
	targets, values := sides(statement)
	if len(values) == 1 && !slices.ContainsFunc(targets, func(e ast.Expr) bool { return !symbol.IsBlank(e) }) {
		w.discard(values[0])
		return
	}
	var a assignment
	for i, target := range targets {
		if i == 0 || i < len(values) {
			a = w.source(valueAt(values, i), len(values) == len(targets))
		}
		if updates(statement) {
			a.from = append(a.from, w.read(target)...)
			a.value, a.zero, a.grows = nil, false, true
		}
		w.store(target, a)
	}
}

// updates matches x++ and x += y, which keep what x held.
func updates(statement ast.Node) bool {
	assign, ok := statement.(*ast.AssignStmt)
	_, counts := statement.(*ast.IncDecStmt)
	return counts || ok && assign.Tok != token.ASSIGN && assign.Tok != token.DEFINE
}

// source describes the right-hand side of an assignment.
func (w *walker) source(value ast.Expr, single bool) assignment {
	if value == nil {
		return assignment{zero: true}
	}
	before := w.errorsRead
	a := assignment{from: w.value(value), grows: isAppend(w.info, value)}
	produced := isReceive(value) || asCall(value) != nil && (w.errorsRead == before || !single && len(a.from) == 0)
	a.fresh = produced || slices.ContainsFunc(a.from, place.isOrigin)
	if single {
		a.value, a.zero = value, isZero(w.info, value)
	}
	return a
}

func (w *walker) store(target ast.Expr, a assignment) {
	a.to = w.targetOf(target)
	if a.to == nil && symbol.IsBlank(target) {
		return
	}
	w.raises = w.raises || w.setsExitStatus(target, a.value)
	if a.to == nil || a.to.owner != w.node && !w.isLastToSee(a.to) {
		w.kept = append(w.kept, a.from...)
		w.raises = w.raises || w.marksFailure(target, a)
		w.responds = w.responds || !a.zero && !a.grows
		if a.value != nil {
			w.raises = w.raises || w.containsNewError(a.value)
			w.fails = w.fails || w.setsRequeue(target, a.value) || w.isFailureStatus(a.value)
		}
		a.fresh = false
	}
	if a.to != nil {
		w.assigns = append(w.assigns, a)
	}
}

// isLastToSee reports whether the function is a deferred closure, and what it puts
// in a variable of the deferring function goes no further. The results are set by then.
func (f *function) isLastToSee(l *local) bool {
	if f.index.deferredBy[f.node] != l.owner || l.Kind() == types.ResultVar || l.addressed || len(l.closures) > maxVisits {
		return false
	}
	return !slices.ContainsFunc(l.closures, func(other *ast.FuncLit) bool {
		ranBefore := other.Pos() >= f.node.Pos() && f.index.deferredBy[other] != nil
		return !ranBefore && f.fateOf(received{other, l}).handles()
	})
}

// targetOf is like [index.local], and also knows the y of "switch y := x.(type)",
// which go/types gives no object.
func (w *walker) targetOf(target ast.Expr) *local {
	if l := w.index.local(target); l != nil {
		return l
	}
	return w.index.switchVariables[target]
}

// iterate binds the variables of a range loop for one turn.
func (w *walker) iterate(loop *ast.RangeStmt) {
	a := assignment{from: w.read(loop.X)}
	a.fresh = slices.ContainsFunc(a.from, place.isOrigin)
	if t := w.info.TypeOf(loop.X); t != nil {
		switch t.Underlying().(type) {
		case *types.Chan, *types.Signature:
			a.fresh = true
		}
	}
	targets, _ := sides(loop)
	for _, target := range targets {
		if !symbol.IsBasic(w.info.TypeOf(target), types.IsInteger) {
			w.store(target, a)
		}
	}
}

// value records the effects of evaluating expr, and returns the places that
// its value is built from.
func (w *walker) value(expr ast.Expr) []place {
	expr = ast.Unparen(expr)
	before := w.errorsRead
	from := w.operands(expr)
	if !holdsErrors(w.info.TypeOf(expr)) {
		return from
	}
	switch {
	case !isProduced(expr):
		if v, ok := named(w.info, expr).(*types.Var); !ok || v.Kind() != types.PackageVar {
			w.errorsRead++
		}
	case isAppend(w.info, expr) || w.errorsRead == before && !slices.ContainsFunc(from, place.isOrigin):
		from = append(from, w.originAt(expr))
	}
	return from
}

// isProduced reports whether expr makes or fetches a value, and does not merely
// read one that is stored: f(), <-c, &T{} and f().Err.
func isProduced(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.CallExpr, *ast.CompositeLit, *ast.UnaryExpr:
		return true
	case *ast.SelectorExpr:
		return asCall(expr.X) != nil
	}
	return false
}

func (w *walker) operands(expr ast.Expr) []place {
	switch expr := expr.(type) {
	case *ast.Ident:
		if l := w.index.local(expr); l != nil {
			return []place{{root: l}}
		}
	case *ast.SelectorExpr:
		return w.member(expr.X, w.info.Uses[expr.Sel])
	case *ast.CallExpr:
		return w.call(expr, true)
	case *ast.FuncLit:
		w.closures = append(w.closures, expr)
	case *ast.CompositeLit:
		w.fails = w.fails || w.isFailureLiteral(expr)
		return w.values(expr.Elts...)
	case *ast.KeyValueExpr:
		return w.values(expr.Key, expr.Value)
	case *ast.BinaryExpr:
		return w.values(expr.X, expr.Y)
	case *ast.IndexExpr:
		return w.values(expr.X, expr.Index)
	case *ast.UnaryExpr:
		return w.value(expr.X)
	case *ast.StarExpr:
		return w.value(expr.X)
	case *ast.SliceExpr:
		return w.value(expr.X)
	case *ast.TypeAssertExpr:
		return w.value(expr.X)
	}
	return nil
}

func (w *walker) values(exprs ...ast.Expr) []place {
	var from []place
	for i, expr := range exprs {
		if i == 0 {
			from = w.value(expr) // no copy, or a long a + b + c would take quadratic time
		} else {
			from = append(from, w.value(expr)...)
		}
	}
	return from
}

// member reads one field or method of x.
func (w *walker) member(x ast.Expr, member types.Object) []place {
	from := w.value(x)
	if w.index.local(x) != nil {
		from[0].member = member
	}
	return from
}
