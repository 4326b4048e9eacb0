package swallowederr

import (
	"go/ast"
	"go/types"
	"slices"
)

// A trace is the graph of all paths that errors take through a function. Its
// nodes are steps paired with states, so paths that know the same merge, even
// for different errors. Every question about paths is then a flood fill.
type trace struct {
	*function
	visits []*visit
	at     map[*step][]*visit
}

// maxVisits bounds the states at one step. A path that needs more is given up
// on, and counts as handling its error.
const maxVisits = 48

// A visit is a step, entered in a state.
type visit struct {
	step       *step
	state      state
	next, prev []*visit

	logs []logUse // those that print the error

	kept      bool // the error is stored, sent or passed on
	returned  bool
	fails     bool // the path ends in a visible failure
	carriesOn bool // the path ends in success, or never ends
}

func (v *visit) handles() bool { return v.kept || v.returned }

func (f *function) newTrace() *trace { return &trace{function: f, at: map[*step][]*visit{}} }

// traceOwnErrors follows the errors that arise in the function.
func (f *function) traceOwnErrors() *trace {
	t := f.newTrace()
	for _, s := range f.steps {
		t.startUnassigned(s)
		if len(s.next) == 1 {
			t.startAfter(s)
		}
		// For telling whether a check's other arm fails.
		if s.test != nil {
			t.enter(nil, s.next[0], state{phase: movedOn})
			t.enter(nil, s.next[1], state{phase: movedOn})
		}
	}
	t.explore()
	return t
}

// startUnassigned starts at errors that are logged or tested as they arise.
func (t *trace) startUnassigned(s *step) {
	var found []place
	for _, use := range s.logs {
		found = append(found, origins(use.reads)...)
	}
	if s.test != nil {
		s.test.anyLeaf(func(leaf *test) bool {
			if leaf.nonNil && leaf.subject.isOrigin() {
				found = append(found, leaf.subject)
			}
			return false
		})
	}
	for _, p := range found {
		t.visit(s, state{bindings: []binding{{p, carrier}}})
	}
}

// startAfter starts at the errors that a step, or a closure that it makes, assigns.
func (t *trace) startAfter(s *step) {
	for _, a := range s.assigns {
		if a.fresh {
			t.startAssigned(a, s.next[0])
		}
	}
	for _, closure := range s.closures {
		for _, l := range t.index.errorsSetBy[closure] {
			t.startAssigned(assignment{to: l}, s.next[0])
		}
	}
}

func (t *trace) startAssigned(a assignment, next *step) {
	var start state
	for _, p := range a.from {
		if t.isAccessor(p) {
			start = start.with(binding{p, carrier})
		}
	}
	if holdsErrors(a.to.Type()) {
		t.enter(nil, next, start.with(binding{place{root: a.to}, carrier}))
		return
	}
	for _, field := range a.to.errorFields {
		t.enter(nil, next, start.with(binding{place{root: a.to, member: field}, carrier}))
	}
}

// traceReceived follows the value that a parameter or a captured variable has on entry.
func (f *function) traceReceived(l *local) *trace {
	t := f.newTrace()
	role := view
	if holdsErrors(l.Type()) {
		role = carrier
	}
	t.visit(f.steps[0], state{bindings: []binding{{place{root: l}, role}}})
	t.explore()
	return t
}

// visit returns the visit of a step in a state, or nil if that is one too many.
func (t *trace) visit(s *step, in state) *visit {
	if i := slices.IndexFunc(t.at[s], func(v *visit) bool { return v.state.equal(in) }); i >= 0 {
		return t.at[s][i]
	}
	if len(t.at[s]) >= maxVisits && len(in.bindings) > 0 || len(in.bindings) > maxBindings {
		return nil
	}
	v := &visit{step: s, state: in}
	t.at[s], t.visits = append(t.at[s], v), append(t.visits, v)
	return v
}

// enter goes on from a visit, which is nil at the start of a path, to the next step.
func (t *trace) enter(from *visit, next *step, in state) {
	to := t.visit(next, in.entering(t.function, next))
	switch {
	case from == nil:
	case to == nil:
		from.kept = true
	default:
		from.next, to.prev = append(from.next, to), append(to.prev, from)
	}
}

func (t *trace) explore() {
	for i := 0; i < len(t.visits); i++ { // the list grows
		t.execute(t.visits[i])
	}
}

func (t *trace) execute(v *visit) {
	s, now := v.step, v.state
	v.kept = now.reads(s.kept)
	v.returned = now.reads(s.returned)
	for _, use := range s.logs {
		if now.reads(use.reads) {
			v.logs = append(v.logs, use)
		}
	}
	t.runClosures(v)
	if len(v.logs) > 0 && now.phase == unchecked {
		now = now.confirmed()
	}

	ret, returns := s.node.(*ast.ReturnStmt)
	v.fails = s.fails && now.phase != unchecked || s.raises && now.phase == reacting || t.outerFails(s) ||
		returns && (t.returnsError(v, ret) || t.returnsFailure(v, ret))
	if v.fails {
		return
	}
	v.carriesOn = s.final

	now = now.afterAssignments(t.function, s.assigns)
	arms := [2][]state{{now}, {now}}
	if s.test != nil {
		arms[0], arms[1] = s.test.split([]state{now})
	}
	for i, next := range s.next {
		for _, out := range arms[i] {
			t.enter(v, next, out)
		}
	}
}

// returnsError reports whether a return yields an error that is certainly not nil.
func (t *trace) returnsError(v *visit, ret *ast.ReturnStmt) bool {
	isSet := func(p place) bool {
		role, bound := v.state.roleOf(p)
		return bound && role == raised || v.step.facts.isSet(p)
	}
	return slices.ContainsFunc(t.results(ret), func(r result) bool {
		if r.expr == nil {
			return r.local != nil && holdsErrors(r.typ) && isSet(place{root: r.local})
		}
		return t.isNonNilError(r.expr, func(e ast.Expr) bool { return isSet(t.placeOf(e)) })
	})
}

// outerFails reports whether a step of a closure runs only while the function
// around it is returning an error:
//
//	defer func() { if result != nil { ... } }()
func (t *trace) outerFails(s *step) bool {
	return slices.ContainsFunc(s.facts, func(known fact) bool {
		l := known.place.root
		return !known.isNil && l != nil && l.owner != t.node && l.Kind() == types.ResultVar
	})
}

// runClosures adds to a visit what closures do with the variables that hold the
// error. A closure is taken to run where it is made, at any later call of a
// local function, and on return, when deferred calls run.
func (t *trace) runClosures(v *visit) {
	ret, _ := v.step.node.(*ast.ReturnStmt)
	for _, b := range v.state.bindings {
		l := b.place.root
		overwritten := l != nil && l.Kind() == types.ResultVar && ret != nil && len(ret.Results) > 0
		if l == nil || !b.holdsValue() || overwritten {
			continue
		}
		// defer report(&err)
		v.kept = v.kept || ret != nil && l.addressed && b.role == carrier
		for _, closure := range t.closuresRunBy(v.step, l) {
			fate := t.fateOf(received{closure, l})
			v.kept = v.kept || fate.handles()
			// What a closure finds in a named result is what the function returns.
			if l.Kind() != types.ResultVar {
				v.logs = append(v.logs, fate.asLogs()...)
			}
		}
	}
}

func (t *trace) closuresRunBy(s *step, l *local) []*ast.FuncLit {
	if l.owner != t.node {
		return s.closures // the index does not say which of the nested ones mention l
	}
	if !s.runsClosures && len(s.closures) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(l.closures[:min(len(l.closures), maxVisits)]), func(closure *ast.FuncLit) bool {
		madeEarlier := closure.Pos() < s.pos
		return !slices.Contains(s.closures, closure) && (!s.runsClosures || !madeEarlier)
	})
}

// A visitSet is the result of a flood fill.
type visitSet map[*visit]bool

// leadingTo returns the visits from which a path leads to a match, the matches included.
func (t *trace) leadingTo(match func(*visit) bool) visitSet {
	return t.flood(match, func(v *visit) []*visit { return v.prev })
}

// following returns the visits to which a path leads from a match, the matches included.
func (t *trace) following(match func(*visit) bool) visitSet {
	return t.flood(match, func(v *visit) []*visit { return v.next })
}

func (t *trace) flood(match func(*visit) bool, neighbours func(*visit) []*visit) visitSet {
	reached := visitSet{}
	work := slices.DeleteFunc(slices.Clone(t.visits), func(v *visit) bool { return !match(v) })
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if !reached[v] {
			reached[v] = true
			work = append(work, neighbours(v)...)
		}
	}
	return reached
}
