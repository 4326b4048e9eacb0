package swallowederr

import (
	"go/ast"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// A fact says that an error is nil, or is not, on every path to a step.
type fact struct {
	place place
	isNil bool
	fork  *step // the check that found it out; nil after an assignment
}

// facts are nil at a step that has not been reached yet.
type facts []fact

// maxFacts keeps the work linear. The oldest fact makes way.
const maxFacts = 16

func (fs facts) about(p place) (fact, bool) {
	i := slices.IndexFunc(fs, func(f fact) bool { return f.place == p })
	if i < 0 {
		return fact{}, false
	}
	return fs[i], true
}

func (fs facts) isNil(p place) bool {
	f, ok := fs.about(p)
	return ok && f.isNil
}

func (fs facts) isSet(p place) bool {
	f, ok := fs.about(p)
	return ok && !f.isNil
}

func (fs facts) without(drop func(fact) bool) facts {
	if !slices.ContainsFunc(fs, drop) {
		return fs
	}
	return slices.DeleteFunc(slices.Clone(fs), drop)
}

func (fs facts) with(added fact) facts {
	fs = fs.without(func(f fact) bool { return f.place == added.place })
	return slices.Concat(fs[max(0, len(fs)+1-maxFacts):], facts{added})
}

// inferNilness gives every step its facts.
func (f *function) inferNilness() {
	entry := facts{}
	for v := range f.signature.Results().Variables() {
		if l := f.index.locals[v]; l != nil && isError(v.Type()) {
			entry = entry.with(fact{place: place{root: l}, isNil: true})
		}
	}
	f.steps[0].facts = entry
	for work := []*step{f.steps[0]}; len(work) > 0; {
		s := work[len(work)-1]
		work = work[:len(work)-1]
		after := f.factsAfter(s)
		for arm, next := range s.next {
			if next.learn(f.factsOnArm(s, after, arm == 0)) {
				work = append(work, next)
			}
		}
	}
}

// learn keeps the facts that also hold on one more path to s, and reports
// whether that changed anything.
func (s *step) learn(incoming facts) bool {
	if s.facts == nil {
		s.facts = incoming
		return true
	}
	before := len(s.facts)
	s.facts = s.facts.without(func(known fact) bool {
		other, ok := incoming.about(known.place)
		return !ok || other.isNil != known.isNil
	})
	return len(s.facts) < before
}

func (f *function) factsAfter(s *step) facts {
	after := s.facts.without(func(known fact) bool {
		return known.isNil && (known.place.root == nil || f.index.deadAt(known.place.root, s.pos))
	})
	for _, a := range s.assigns {
		after = after.without(func(known fact) bool { return known.place.root == a.to })
		if !isError(a.to.Type()) {
			continue
		}
		target := place{root: a.to}
		switch {
		case a.zero:
			after = after.with(fact{place: target, isNil: true})
		case a.value == nil || !f.isNonNilError(a.value, func(e ast.Expr) bool { return s.facts.isSet(f.placeOf(e)) }):
		case s.facts.isSet(target) && slices.Contains(a.from, target): // err = wrap(err) is the same failure
			same, _ := s.facts.about(target)
			after = after.with(same)
		default:
			after = after.with(fact{place: target})
		}
	}
	return after
}

func (f *function) factsOnArm(s *step, known facts, holds bool) facts {
	if s.condition == nil {
		return known
	}
	for _, implied := range flow.Implied(s.condition, holds) {
		tested, isNil := implied.NilTest(f.info)
		if tested == nil || !isError(f.info.TypeOf(tested)) {
			continue
		}
		// IgnoreNotFound(err) != nil
		if filter := asCall(tested); !isNil && filter != nil && len(filter.Args) == 1 && isError(f.info.TypeOf(filter.Args[0])) {
			if callee := named(f.info, filter.Fun); callee != nil && words.Starts(callee.Name(), "ignore") {
				tested = filter.Args[0]
			}
		}
		if p := f.placeOf(tested); p.exists() {
			known = known.with(fact{p, isNil, s})
		}
	}
	return known
}
