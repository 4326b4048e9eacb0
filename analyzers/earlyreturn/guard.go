package earlyreturn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// earlyReturns lists the failures that a function returns although it could
// have gone on checking.
func (s *scanner) earlyReturns(f *function) []offence {
	if f.jumps {
		return nil
	}
	var offences []offence
	for _, c := range f.checks {
		if s.isGuard(f, c) {
			continue
		}
		o := offence{in: f, ret: c.exit.ret}
		if l := s.abandonedLoop(c); l != nil {
			o.kind, o.problem = kindLoop, loopProblem(l)
		} else if later := f.independentCheck(c); later != nil && c.exit.loop == nil {
			o.kind, o.problem = kindSequence, sequenceProblem(later, c.condition)
		} else {
			continue
		}
		o.advice = s.remedyFor(f).advice()
		offences = append(offences, o)
	}
	return offences
}

// isGuard reports whether a failure has to be returned where it is.
func (s *scanner) isGuard(f *function, c *check) bool {
	return !c.judgesInput() || c.gated || c.exit.wrapping.sentinel || s.isStage(c) ||
		s.resultIsUsed(c) || c.preventsPanic() || slices.ContainsFunc(c.subjects, c.sequel.testsAgain) ||
		f.collects && s.mayBeNeeded(c)
}

// mayBeNeeded gives the benefit of the doubt to a function that collects its
// other failures, since it stops here on purpose: the return ends a stage, or
// code out of sight gets the value that was checked. What an item of a list needs
// is left to [sequel.testsAgain].
func (s *scanner) mayBeNeeded(c *check) bool {
	if slices.ContainsFunc(c.facts, func(fact flow.Fact) bool { return isErrorList(s.info.TypeOf(s.comparisonOf(fact).operand)) }) {
		return true
	}
	subject := c.subject()
	return !slices.ContainsFunc(subject, func(r read) bool { return r.inItem() }) &&
		slices.ContainsFunc(subject, func(r read) bool { return c.sequel.handsOver(r.place) })
}

// isStage matches a test of what has been collected: if len(errs) > 0.
func (s *scanner) isStage(c *check) bool {
	return slices.ContainsFunc(c.facts, func(fact flow.Fact) bool {
		if field, ok := s.comparisonOf(fact).operand.(*ast.SelectorExpr); ok && isFailureType(s.info.TypeOf(field)) {
			return true // len(v.errs) > 0
		}
		return s.mentionsAny(fact.Cond, func(v *types.Var) bool {
			collected := s.collected[v]
			if len(collected) == 0 {
				// if err := errs.ToAggregate(); err != nil
				return isFailureType(v.Type()) && s.parts[fact.Cond].origin == nil && len(s.parts[fact.Cond].reads) == 0
			}
			return isFailureType(v.Type()) || s.comparisonOf(fact).provesFilled() && s.refersTo(c.exit.ret, v)
		})
	})
}

// resultIsUsed reports whether later code uses what a parse, a lookup or a
// defaulting step leaves behind when it succeeds.
func (s *scanner) resultIsUsed(c *check) bool {
	isUsed := func(v *types.Var) bool { return c.sequel.includes(s.mentions[v]) }
	return slices.ContainsFunc(c.results, isUsed) || slices.ContainsFunc(c.origins, func(o *origin) bool {
		return slices.ContainsFunc(o.results, isUsed) ||
			slices.ContainsFunc(o.writes, func(p *place) bool {
				return c.sequel.uses(p, entered, tested, testedWithin) || p.parent == nil && isUsed(p.root)
			})
	})
}

// preventsPanic reports whether later code may need a pointer or a length that
// the check has made sure of.
func (c *check) preventsPanic() bool {
	for _, p := range c.nonNil {
		if c.sequel.uses(p, entered) || c.sequel.handsOver(p) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(c.subject(), c.context), func(r read) bool { return c.sequel.uses(r.place, indexed) })
}

// testsAgain reports whether later code goes on to examine the same value.
func (q *sequel) testsAgain(subject []read) bool {
	return !slices.ContainsFunc(subject, func(r read) bool {
		if q.uses(r.place, tested, testedWithin) {
			return false
		}
		// Code that is given a whole list may count on each item being sound.
		for p := r.place; p.inItem(); p = p.parent {
			if q.uses(p.parent, handedOver) {
				return false
			}
		}
		return true
	})
}

// independentCheck returns a later check that could fail along with c, and is
// about something else.
func (f *function) independentCheck(c *check) *condition {
	budget := maxWitnesses
	for q := c.sequel; q != nil; q = q.next {
		first := sort.Search(len(f.witnesses), func(i int) bool { return f.witnesses[i].pos >= q.from })
		for _, later := range f.witnesses[first:] {
			if later.pos >= q.to || budget == 0 {
				break
			}
			budget--
			if later.otherSubject(c.condition) != nil && !f.areExclusive(c.condition, later) {
				return later
			}
		}
	}
	return nil
}

// otherSubject returns a place that c is about and earlier is not, unless the
// two are checks of one value.
func (c *condition) otherSubject(earlier *condition) *place {
	theirs := earlier.subject()
	overlaps := func(reads []read, r read) bool {
		return slices.ContainsFunc(reads, func(other read) bool { return other.overlaps(r.place) })
	}
	var own, shared []read
	for _, r := range c.subject() {
		if overlaps(theirs, r) {
			shared = append(shared, r)
		} else if !slices.ContainsFunc(earlier.context, func(other read) bool { return other.within(r.place) }) {
			own = append(own, r)
		}
	}
	for _, r := range own {
		// Checks may share a yardstick: len(s.Name) > limit, len(s.Owner) > limit.
		isSibling := slices.ContainsFunc(theirs, func(other read) bool { return other.root == r.root })
		isYardstick := func(other read) bool {
			if c.delegate() != nil && earlier.delegate() != nil {
				return other.parent != nil || !isText(other.typ) || r.root.Kind() != types.RecvVar
			}
			return isSibling && other.root != r.root && !isText(other.typ)
		}
		if !slices.ContainsFunc(shared, func(other read) bool { return !isYardstick(other) }) {
			return r.place
		}
	}
	return nil
}

// abandonedLoop returns the loop whose other items a failure leaves unchecked.
func (s *scanner) abandonedLoop(c *check) *loop {
	for q := c.sequel; q != nil; q = q.next {
		l := q.repeats
		if l == nil {
			continue
		}
		if s.dependsOnEarlierItems(c, l) {
			return nil
		}
		if l.list != nil && s.dependsOnItem(c, l) && !s.isSearch(c, l) {
			return l
		}
	}
	return nil
}

// dependsOnEarlierItems matches a running total, or a comparison with the
// previous item. After one failure the rest would be noise.
func (s *scanner) dependsOnEarlierItems(c *check, l *loop) bool {
	isCarried := func(v *types.Var) bool {
		// An err or an ok that is declared outside is still set anew in each round.
		isReused := isFailureType(v.Type()) || symbol.IsBasic(v.Type(), types.IsBoolean) && s.values[v].origin != nil
		return l.carried[v] && !isReused
	}
	followsFromCarried := func(v *types.Var) bool {
		return isCarried(v) || declaredIn(v, l.body) && s.sources[v] != nil && s.mentionsAny(s.sources[v], isCarried)
	}
	return slices.ContainsFunc(c.facts, func(fact flow.Fact) bool { return s.mentionsAny(fact.Cond, followsFromCarried) }) ||
		slices.ContainsFunc(c.origins, func(o *origin) bool { return slices.ContainsFunc(o.results, isCarried) })
}

func (s *scanner) variesIn(l *loop, node ast.Node) bool {
	return s.mentionsAny(node, func(v *types.Var) bool { return declaredIn(v, l) || l.carried[v] })
}

func (s *scanner) dependsOnItem(c *check, l *loop) bool {
	for p := range c.premises.nearest {
		if p.operand != nil && p.operand.Pos() > l.Pos() && s.variesIn(l, p.operand) {
			return true
		}
	}
	return len(c.facts) == 0 || slices.ContainsFunc(c.facts, func(fact flow.Fact) bool { return s.variesIn(l, fact.Cond) })
}

// isSearch matches a loop that looks one value up in a list, and so has only
// one problem to find:
//
//	for _, word := range reserved { if name == word { return err } }
func (s *scanner) isSearch(c *check, l *loop) bool {
	for p := range c.premises.nearest {
		if p.operand == nil || p.operand.Pos() < l.Pos() {
			continue
		}
		if s.isNamedItem(p, l) && !s.variesIn(l, c.exit.ret) {
			return true
		}
		if p.values[0].String() != "true" {
			continue
		}
		x, y := s.matched(p.operand, l)
		if x != nil && s.variesIn(l, x) != s.variesIn(l, y) && s.info.Types[x].Value == nil && s.info.Types[y].Value == nil {
			return true
		}
	}
	return false
}

// isNamedItem matches flag == "legacy" in a loop over a list of texts.
func (s *scanner) isNamedItem(p *premise, l *loop) bool {
	namesOne := !p.sized && p.op == token.EQL && len(p.values) == 1 && p.values[0].Kind() == constant.String
	return namesOne && l.item.place != nil && isText(l.item.place.typ) && s.variesIn(l, p.operand)
}

// matched returns the two sides of x == y, or of strings.HasPrefix(x, y) and the
// like in a loop over a fixed list. It returns nil for other conditions.
func (s *scanner) matched(cond ast.Expr, l *loop) (x, y ast.Expr) {
	switch cond := cond.(type) {
	case *ast.BinaryExpr:
		if cond.Op == token.EQL {
			return cond.X, cond.Y
		}
	case *ast.CallExpr:
		operands := s.operands(cond)
		if len(operands) != 2 || len(l.item.reads) > 0 {
			return nil, nil
		}
		if t := s.info.TypeOf(operands[0]); isText(t) || symbol.IsType(t, "regexp.Regexp") {
			return operands[0], operands[1]
		}
	}
	return nil, nil
}
