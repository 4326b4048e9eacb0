package earlyreturn

import (
	"go/constant"
	"go/token"
	"slices"
	"sort"

	"github.com/apilint/apilint/analyzers/internal/words"
)

// areExclusive reports whether no input that gets as far as first can fail both checks.
func (f *function) areExclusive(first, later *condition) bool {
	if first.premises.excludes(later.premises) || selectsMember(first, later) {
		return true
	}
	end := sort.Search(len(f.witnesses), func(i int) bool { return f.witnesses[i].pos >= first.pos })
	return slices.ContainsFunc(f.witnesses[max(0, end-maxWitnesses):end], func(earlier *condition) bool {
		if !earlier.returns {
			return false
		}
		// if s.File != nil && s.Secret != nil { return errOnlyOne }
		rejectsBoth := len(earlier.facts) > 1 && earlier.premises.followsFrom(first.premises, later.premises)
		return rejectsBoth || allowsOneOf(earlier, first, later)
	})
}

// allowsOneOf matches "if s.sources() > 1" ahead of checks that each apply to one
// of the things that it counts.
func allowsOneOf(count, first, later *condition) bool {
	p := count.premises
	if p == nil || p.sized || p.values[0].Kind() != constant.Int || p.admits(one) || !p.admits(constant.MakeInt64(2)) {
		return false
	}
	counted := count.subject()
	member := func(c *condition) int {
		return slices.IndexFunc(counted, func(r read) bool {
			return slices.ContainsFunc(c.subject(), func(part read) bool { return part.within(r.place) })
		})
	}
	a, b := member(first), member(later)
	return a >= 0 && b >= 0 && a != b
}

// selectsMember matches a union's discriminator, and then the member that it names:
//
//	if v.Type != "string" { return err }
//	if v.StringVal == "" { ... }
func selectsMember(first, later *condition) bool {
	p, subject := first.premises, first.subject()
	if p == nil || p.op != token.NEQ || p.values[0].Kind() != constant.String || len(subject) != 1 {
		return false
	}
	return slices.ContainsFunc(later.subject(), func(r read) bool {
		for member := r.place; member.parent != nil; member = member.parent {
			if member.parent == subject[0].parent {
				return words.Has(member.step, constant.StringVal(p.values[0]))
			}
		}
		return false
	})
}
