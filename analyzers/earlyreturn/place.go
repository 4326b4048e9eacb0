package earlyreturn

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Limits that keep the analysis linear. Hand-written code stays far below them.
const (
	maxDepth     = 12  // steps from a variable to a place
	maxReads     = 48  // places that one value is computed from
	maxUses      = 256 // uses in the summary of a function
	maxWitnesses = 48  // later checks that one return is compared with
	maxPremises  = 12  // conditions around one statement
)

// A place is a part of the input, such as spec.Ports[*].Name. Each exists once
// in a scan, however the code spells it, and knows where the code uses it.
type place struct {
	root   *types.Var
	parent *place
	step   string // ".Field", `["key"]` or anyItem
	depth  int
	typ    types.Type
	// alias is the name that the code prefers to its root's: pod in pod := obj.(*Pod).
	alias    string
	children map[string]*place
	uses     [useKinds][]token.Pos // ascending
}

const anyItem = "[*]"

// A useKind is a way in which code depends on a place.
type useKind int

const (
	entered      useKind = iota // dereferenced, which needs it not to be nil
	indexed                     // indexed or sliced, which needs a length
	tested                      // it decides something
	testedWithin                // a part of it decides something
	handedOver                  // given to code that may depend on any part of it
	written
	useKinds
)

func (p *place) child(step string, t types.Type) *place {
	if p.depth == maxDepth {
		return p
	}
	if p.children[step] == nil {
		if p.children == nil {
			p.children = map[string]*place{}
		}
		p.children[step] = &place{root: p.root, parent: p, step: step, depth: p.depth + 1, typ: t}
	}
	return p.children[step]
}

// within reports whether p is other or a part of it.
func (p *place) within(other *place) bool {
	for p.depth > other.depth {
		p = p.parent
	}
	return p == other
}

func (p *place) overlaps(other *place) bool { return p.within(other) || other.within(p) }

// inItem reports whether p is, or is a part of, an item of a list or a map.
func (p *place) inItem() bool { return p.parent != nil && (p.step[0] == '[' || p.parent.inItem()) }

// under returns the place that p is when its variable stands for base.
func (p *place) under(base *place) *place {
	if p.parent == nil {
		return base
	}
	return p.parent.under(base).child(p.step, p.typ)
}

func (p *place) String() string {
	if p.parent == nil {
		return cmp.Or(p.alias, p.root.Name())
	}
	return strings.TrimSuffix(strings.TrimSuffix(p.parent.String(), ".ObjectMeta"), ".TypeMeta") + p.step
}

// A read is a place that a value is computed from.
type read struct {
	*place
	// shallow is set if only its length or its being nil matters.
	shallow bool
}

// union merges sets of reads without changing either.
func union(a, b []read) []read {
	if len(a) == 0 {
		return b
	}
	a = slices.Clip(a)
	for _, r := range b {
		if len(a) < maxReads && !slices.Contains(a, r) {
			a = append(a, r)
		}
	}
	return a
}

// A sequel is the code that runs after some point, as a chain of source ranges.
type sequel struct {
	from, to token.Pos
	// repeats is set where a loop goes on to its next item.
	repeats *loop
	next    *sequel
}

// before returns the sequel that runs [from, to) and then q.
func (q *sequel) before(from, to token.Pos) *sequel {
	if from >= to {
		return q
	}
	return &sequel{from: from, to: to, next: q}
}

// includes reports whether the sequel has one of the ascending positions.
func (q *sequel) includes(positions []token.Pos) bool {
	for ; q != nil && len(positions) > 0; q = q.next {
		if i, _ := slices.BinarySearch(positions, q.from); i < len(positions) && positions[i] < q.to {
			return true
		}
	}
	return false
}

// uses reports whether the sequel uses p in one of the given ways.
func (q *sequel) uses(p *place, kinds ...useKind) bool {
	return slices.ContainsFunc(kinds, func(kind useKind) bool { return q.includes(p.uses[kind]) })
}

// handsOver reports whether the sequel gives p, or a whole that it is a part
// of, to code that may depend on it.
func (q *sequel) handsOver(p *place) bool {
	return p != nil && (q.uses(p, handedOver) || q.handsOver(p.parent))
}
