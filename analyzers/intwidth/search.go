package intwidth

import (
	"go/types"
	"iter"
	"math"
	"slices"
)

// A search finds integers of the wrong width, and the one field to blame for each.
//
// Types form a graph with cycles. A type that leads back to one that is still
// being searched cannot be called clean until that one is, so the search keeps
// the books of Tarjan's algorithm and visits each clean type once.
type search struct {
	*apis
	kinds map[string]bool

	visits typeMap[*visit]
	open   []types.Type // searched or being searched, with no verdict yet
	low    int          // the earliest of open that the current type leads back to
}

type visit struct {
	offender *offender
	settled  bool
	position int // in search.open
}

func newSearch(apis *apis, kinds map[string]bool) *search {
	return &search{apis: apis, kinds: kinds}
}

// offendingFields yields the fields of this package to report, each once.
func (s *search) offendingFields() iter.Seq2[*types.Var, *offender] {
	return func(yield func(*types.Var, *offender) bool) {
		if len(s.kinds) == 0 {
			return
		}
		reported := map[*types.Var]bool{}
		for _, st := range s.surfaceOf(s.pass.Pkg).structs {
			for _, m := range s.membersOf(st) {
				field, found := s.blame(m)
				if found == nil || field.Pkg() != s.pass.Pkg || reported[field] {
					continue
				}
				reported[field] = true
				if !yield(field, found) {
					return
				}
			}
		}
	}
}

// blame returns the field at which an offender in m is reported: m's own if an
// API answers for it, or else the nearest such field that m is promoted through.
//
// Each field is judged as it is declared. The int of Box[int] is therefore not
// the fault of Box's field, but of the one that chose the argument.
func (s *search) blame(m *member) (*types.Var, *offender) {
	if s.inMember(m, m.field.Type()) == nil {
		return nil, nil
	}
	var below []*member // from m up to the child of link
	for link := m; link != nil; link = link.parent {
		if found := s.inMember(m, declaredType(link, below)); found != nil && s.answersFor(link.field) {
			if link == m {
				return link.field.Origin(), found
			}
			return link.field.Origin(), found.behind(below).within(pointee(link.field.Origin().Type()))
		}
		below = append(below, link)
	}
	return nil, nil
}

// declaredType returns the type at the end of a chain of embedded fields,
// before any type arguments from outside the first are applied.
func declaredType(first *member, below []*member) types.Type {
	if len(below) > 0 && first.field == first.field.Origin() {
		return below[0].field.Type()
	}
	t := first.field.Origin().Type()
	for _, m := range slices.Backward(below) {
		t = pointee(t).Underlying().(*types.Struct).Field(m.index).Type()
	}
	return t
}

func (s *search) inMember(m *member, t types.Type) *offender {
	if m.isQuoted(t) {
		return nil
	}
	return s.in(t)
}

// in returns the first offender in t that no field inside t is blamed for.
func (s *search) in(t types.Type) *offender {
	t = types.Unalias(t)
	if v := s.visits.get(t); v != nil {
		if !v.settled {
			s.low = min(s.low, v.position)
		}
		return v.offender
	}
	v, outer := &visit{position: len(s.open)}, s.low
	s.visits.set(t, v)
	s.open, s.low = append(s.open, t), math.MaxInt

	v.offender = s.inStructure(t)

	if v.offender == nil && s.low < v.position {
		s.low = min(s.low, outer)
		return nil
	}
	for _, waiting := range s.open[v.position+1:] {
		if v.offender == nil {
			s.visits.get(waiting).settled = true
		} else {
			s.visits.set(waiting, nil) // it may lead to the offender: search it again if asked
		}
	}
	v.settled, s.open, s.low = true, s.open[:v.position], outer
	return v.offender
}

func (s *search) inStructure(t types.Type) *offender {
	if s.isOpaque(t) {
		return nil
	}
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		if s.kinds[kindOf(underlying)] {
			return newOffender(t, underlying)
		}
	case *types.Struct:
		return s.inStruct(underlying).within(t)
	}
	if element := s.element(t); element != nil {
		return s.in(element).containedIn(t)
	}
	return nil
}

// shallow is how deep a search goes on types alone. To ask who answers for a field
// may cost a read of another package, and a cache entry. Never to ask would make
// each of a long chain of API packages search all the others.
const shallow = 24

// hasOwnTurn reports whether a field is known to be judged where it is declared.
func (s *search) hasOwnTurn(field *types.Var) bool {
	return field == field.Origin() && (field.Pkg() == s.pass.Pkg || len(s.open) > shallow && s.answersFor(field))
}

func (s *search) inStruct(st *types.Struct) *offender {
	for _, m := range s.membersOf(st) {
		if s.hasOwnTurn(m.field) {
			continue
		}
		if found := s.inMember(m, m.field.Type()); found != nil {
			if blamed, _ := s.blame(m); blamed == nil {
				return found.behind([]*member{m})
			}
		}
	}
	return nil
}
