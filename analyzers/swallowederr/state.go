package swallowederr

import (
	"slices"
)

// A state is what one path knows about one error, on the assumption that the
// error is not nil.
type state struct {
	bindings []binding
	phase    phase
	expected bool // a test has classified the error
}

// A binding ties a place to the error.
type binding struct {
	place place
	role  role
}

type role int

const (
	carrier role = iota // the error itself, or one that wraps it
	view                // something else built from it: its text, a log field, a verdict
	raised              // set to something other than zero because of it: failed = true
	lowered             // set to zero because of it: ok = false
)

func (b binding) holdsValue() bool { return b.role == carrier || b.role == view }

type phase int

const (
	unchecked phase = iota
	reacting        // in the branch that deals with the error
	movedOn         // back on code that also runs without it
)

// maxBindings keeps the work linear. A path that needs more is given up on.
const maxBindings = 12

func (s state) equal(other state) bool {
	return s.phase == other.phase && s.expected == other.expected && slices.Equal(s.bindings, other.bindings)
}

// reads reports whether any of the places holds the error or a view of it.
func (s state) reads(places []place) bool {
	return slices.ContainsFunc(s.bindings, func(b binding) bool {
		return b.holdsValue() && slices.ContainsFunc(places, b.place.overlaps)
	})
}

func (s state) roleOf(p place) (role, bool) {
	i := slices.IndexFunc(s.bindings, func(b binding) bool { return b.place == p })
	if i < 0 {
		return 0, false
	}
	return s.bindings[i].role, true
}

func (s state) without(drop func(binding) bool) state {
	if slices.ContainsFunc(s.bindings, drop) {
		s.bindings = slices.DeleteFunc(slices.Clone(s.bindings), drop)
	}
	return s
}

func (s state) with(added binding) state {
	s.bindings = append(slices.Clip(s.bindings), added)
	return s
}

func (s state) confirmed() state {
	s.phase = reacting
	return s
}

func (s state) classified() state {
	s.expected = true
	return s
}

// afterAssignments returns the state once all of a step's assignments are made.
func (s state) afterAssignments(f *function, assigns []assignment) state {
	after := s
	for _, a := range assigns {
		after = after.without(func(b binding) bool { return b.place.root == a.to })
		if role, ok := s.roleAfter(f, a); ok {
			after = after.with(binding{place{root: a.to}, role})
		}
	}
	return after
}

func (s state) roleAfter(f *function, a assignment) (role, bool) {
	previous, bound := s.roleOf(place{root: a.to})
	switch {
	case s.reads(a.from) && isWrapperType(a.to.Type()):
		return carrier, true
	case s.reads(a.from):
		return view, true
	case a.grows:
		return raised, s.phase == reacting || bound && previous == raised
	case s.phase != reacting && (!bound || previous == carrier || previous == view):
		return 0, false
	case a.zero:
		return lowered, true
	}
	return raised, a.value != nil && (f.info.Types[a.value].Value != nil || f.isNonNilError(a.value, nil))
}

// entering drops what no longer matters at a step, so that paths can merge.
func (s state) entering(f *function, next *step) state {
	if s.phase == reacting && next.join && !slices.ContainsFunc(s.bindings, func(b binding) bool {
		return b.role == carrier && next.facts.isSet(b.place)
	}) {
		s.phase = movedOn
	}
	s = s.without(func(b binding) bool {
		switch {
		case b.role == carrier && (s.phase == reacting || next.facts.isSet(b.place)):
			return false
		case b.place.root == nil:
			return !f.isAccessor(b.place) && s.phase == movedOn
		}
		return f.index.deadAt(b.place.root, next.pos)
	})
	if s.phase != reacting && !slices.ContainsFunc(s.bindings, binding.holdsValue) {
		s.phase, s.expected = movedOn, false
	}
	return s
}
