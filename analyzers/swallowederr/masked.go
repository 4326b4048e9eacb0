package swallowederr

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

// A masking is a return of nil where an error is known to have happened.
type masking struct {
	step    *step
	ret     *ast.ReturnStmt
	failure fact
}

func (c *checker) reportMasked(t *trace, function inspector.Cursor, droppedLogs map[*ast.CallExpr]bool) {
	candidates := t.maskings()
	if len(candidates) == 0 || t.isFilter() {
		return
	}
	if on, set := c.options.Kinds[kindLogged]; set && !on {
		droppedLogs = nil
	}
	excuses := t.findExcuses(droppedLogs)
	reported := map[*step]bool{}
	for _, m := range candidates {
		if reported[m.step] || t.givesAnswer(m) || excuses.cover(m) || t.stopsOnRequest(m) || t.isExplained(m) {
			continue
		}
		reported[m.step] = true
		if !c.isVisitor(function) {
			c.pass.Report(t.describe(m))
		}
	}
}

// maskings returns the returns of nil that only an error leads to, the nearest
// check first.
func (t *trace) maskings() []masking {
	var found []masking
	for _, s := range t.steps {
		ret, ok := s.node.(*ast.ReturnStmt)
		if !ok || !t.returnsNil(s, ret) {
			continue
		}
		for _, known := range slices.Backward(s.facts) {
			if !known.isNil && known.fork != nil {
				found = append(found, masking{s, ret, known})
			}
		}
	}
	return found
}

// returnsNil reports whether the function has an error result, and ret makes it nil.
func (f *function) returnsNil(s *step, ret *ast.ReturnStmt) bool {
	errors := slices.DeleteFunc(f.results(ret), func(r result) bool { return !isError(r.typ) })
	return len(errors) > 0 && !slices.ContainsFunc(errors, func(r result) bool {
		if r.local != nil {
			return r.local.writtenElsewhere || r.local.addressed || r.local.owner != f.node || !s.facts.isNil(place{root: r.local})
		}
		return r.expr != nil && !flow.IsNil(f.info, r.expr)
	})
}

// excuses are the visits at which an error no longer needs returning.
type excuses struct {
	*trace
	dealtWith visitSet
	replaced  visitSet // some other work has been done since the check
	carriesOn visitSet
}

func (t *trace) findExcuses(droppedLogs map[*ast.CallExpr]bool) excuses {
	surfaces := t.leadingTo(func(v *visit) bool { return v.handles() || v.fails })
	return excuses{
		trace: t,
		dealtWith: t.following(func(v *visit) bool {
			noted := slices.ContainsFunc(v.logs, func(use logUse) bool { return !use.loud || droppedLogs[use.call] })
			reacts := v.state.phase == reacting && v.step.responds
			return v.handles() || noted || reacts || weighsCircumstances(v) && surfaces[v]
		}),
		replaced:  t.following(func(v *visit) bool { return v.state.phase == reacting && v.step.works }),
		carriesOn: t.leadingTo(func(v *visit) bool { return v.carriesOn }),
	}
}

// weighsCircumstances reports whether a visit decides what to do with a known
// error by looking at something else. If one outcome lets a failure surface, the
// other is a decision: the server is closing, or a fallback has worked.
//
//	if err != nil {
//		if s.closed { return nil }
//		return err
//	}
func weighsCircumstances(v *visit) bool {
	if v.step.test == nil {
		return v.step.selects && v.state.phase == reacting
	}
	aboutError := func(leaf *test) bool { return v.state.reads(leaf.reads) }
	aboutOther := func(leaf *test) bool { return !aboutError(leaf) }
	return v.step.test.anyLeaf(aboutOther) && (v.state.phase == reacting || v.step.test.anyLeaf(aboutError))
}

func (e excuses) cover(m masking) bool {
	// After "if err == nil { return }" comes the second way to do the job.
	inBranch := m.ret.End() <= m.failure.fork.check.End()
	if !inBranch && e.probesOnly(m.failure) {
		return true
	}
	unexpected := false
	for _, v := range e.at[m.step] {
		if role, bound := v.state.roleOf(m.failure.place); !bound || role != carrier {
			continue
		}
		if e.dealtWith[v] || !inBranch && e.replaced[v] {
			return true
		}
		unexpected = unexpected || !v.state.expected && !v.fails
	}
	return !unexpected || e.successFails(m.failure)
}

// stopsOnRequest reports whether a worker, which owes its caller no value, ends
// because its context has. It only asks the context, or would otherwise never end:
//
//	if ctx.Err() != nil { return nil }
func (f *function) stopsOnRequest(m masking) bool {
	if f.signature.Results().Len() > 1 || !isContextError(f.info, f.sourceOf(m.failure)) {
		return false
	}
	return m.failure.place.isOrigin() || f.endless
}

// probesOnly reports whether a call is made only to learn if something can be done:
//
//	if _, err := os.Stat(name); err == nil { return os.Remove(name) }
//	return nil
func (f *function) probesOnly(failure fact) bool {
	if failure.fork.next[0].facts.isSet(failure.place) {
		return false
	}
	if failure.place.isOrigin() {
		return true
	}
	last, _ := failure.place.root.writeBefore(failure.fork.condition.End())
	targets, _ := sides(last.statement)
	check, _ := failure.fork.check.(*ast.IfStmt)
	return len(targets) > 1 && (slices.ContainsFunc(targets, symbol.IsBlank) || check != nil && check.Init == last.statement)
}

// successFails reports whether the code wants the error, and fails without it:
//
//	if _, err := os.Stat(name); err != nil { return nil }
//	return errExists
func (e excuses) successFails(failure fact) bool {
	for _, arm := range failure.fork.next {
		if !arm.facts.isSet(failure.place) && !slices.ContainsFunc(e.at[arm], func(v *visit) bool { return e.carriesOn[v] }) {
			return true
		}
	}
	return false
}

// givesAnswer reports whether another result tells the caller something: false
// from a probe, or a substitute for what could not be had.
func (f *function) givesAnswer(m masking) bool {
	return slices.ContainsFunc(f.results(m.ret), func(r result) bool {
		switch {
		case isError(r.typ):
			return false
		case symbol.IsBasic(r.typ, types.IsBoolean):
			return true
		case r.local != nil:
			return f.holdsSubstitute(r.local, m)
		}
		return r.expr != nil && !isZeroLiteral(f.info, r.expr)
	})
}

// holdsSubstitute is false for a variable that is still zero, or that holds what
// the failed call left in it.
func (f *function) holdsSubstitute(l *local, m masking) bool {
	if l.owner != f.node || l.addressed && !f.fills(f.sourceOf(m.failure), l) || l.writtenElsewhere || l.modified {
		return true
	}
	last, written := l.writeBefore(m.ret.Pos())
	switch {
	case !written:
		return l.Kind() != types.ResultVar
	case last.value == nil || isZeroLiteral(f.info, last.value):
		return false
	}
	return last.value != f.sourceOf(m.failure)
}

// fills matches decode(data, &l).
func (f *function) fills(source ast.Expr, l *local) bool {
	call := asCall(source)
	return call != nil && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		address, ok := arg.(*ast.UnaryExpr)
		return ok && f.index.local(address.X) == l
	})
}

// sourceOf returns the expression that most likely gave the error, or nil.
func (f *function) sourceOf(failure fact) ast.Expr {
	if failure.place.isOrigin() {
		return failure.place.origin
	}
	last, _ := failure.place.root.writeBefore(failure.fork.condition.End())
	return last.value
}

func (f *function) describe(m masking) rule.Finding {
	what, detail := "the error", ""
	if source := f.sourceOf(m.failure); source != nil {
		detail = rule.Code(source)
	}
	if p := m.failure.place; p.member != nil {
		what = p.root.Name() + "." + p.member.Name()
	} else if p.root != nil {
		what = p.root.Name()
	}
	when := "although " + what + " is not nil"
	if call := asCall(f.sourceOf(m.failure)); call != nil && named(f.info, call.Fun) != nil {
		when = "when " + named(f.info, call.Fun).Name() + " fails"
	}
	returns := "nil"
	for _, r := range f.results(m.ret) {
		if isError(r.typ) && r.local != nil && r.local.Name() != "_" {
			returns = r.local.Name() + ", which is nil here,"
		}
	}
	name := f.pass.SymbolAt(m.ret.Pos())
	return rule.Finding{
		Kind: kindMasked, Pos: m.ret.Pos(), End: m.ret.End(), Header: m.failure.fork.check.Pos(), Symbol: name, Detail: detail,
		Message: fmt.Sprintf("%s returns %s %s, so its caller sees success: return %s, or say in a comment why it does not matter", name, returns, when, what),
	}
}
