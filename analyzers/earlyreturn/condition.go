package earlyreturn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// A condition is what it takes for a check to fail, and so what passing it
// establishes.
type condition struct {
	pos      token.Pos
	premises *premise
	facts    []flow.Fact // its indivisible parts

	// subjects are what it is about. Each is one value, perhaps made of several
	// places, as in old.Name != new.Name.
	subjects [][]read
	// context only says when it applies, as s.TLS does in s.TLS && s.Cert == "".
	context []read

	nonNil  []*place
	origins []*origin
	// sets are the variables that are assigned where it holds.
	sets []*types.Var
	// returns is set if the function ends where it holds.
	returns bool
	// gated is set for a feature gate, a cost budget or the kind of operation.
	gated bool
	// blameless is set if the input is not at fault.
	blameless bool
}

// evalCondition evaluates each indivisible part of a condition once.
func (s *scanner) evalCondition(cond ast.Expr) {
	cond = ast.Unparen(cond)
	s.advance(cond)
	if not, ok := cond.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		s.evalCondition(not.X)
	} else if binary, ok := junction(cond); ok {
		s.evalCondition(binary.X)
		s.evalCondition(binary.Y)
	} else {
		s.parts[cond] = s.eval(cond)
		s.test(s.parts[cond])
	}
}

// junction matches a && b and a || b.
func junction(expr ast.Expr) (*ast.BinaryExpr, bool) {
	binary, ok := expr.(*ast.BinaryExpr)
	return binary, ok && (binary.Op == token.LAND || binary.Op == token.LOR)
}

// conditionOf describes an evaluated condition that has the given value.
func (s *scanner) conditionOf(cond ast.Expr, holds bool) *condition {
	c := &condition{pos: cond.Pos(), premises: s.assume(cond, holds)}
	s.gather(c, cond, holds, true)
	// if r.version.LT(minimum): nothing that follows is supported.
	if subject := c.subject(); len(subject) == 1 && len(c.context) == 0 && isSoftwareVersion(subject[0].place) {
		c.gated = true
	}
	return c
}

// isSoftwareVersion matches a parsed version, or a part of one.
func isSoftwareVersion(p *place) bool {
	if p == nil {
		return false
	}
	named := symbol.Named(p.typ)
	return named != nil && named.Obj().Name() == "Version" && is[*types.Struct](named) || isSoftwareVersion(p.parent)
}

func (s *scanner) gather(c *condition, cond ast.Expr, holds, isSubject bool) {
	facts := flow.Implied(cond, holds)
	// Of facts that all hold, the last is the point and the others lead up to it.
	point := len(facts) - 1
	for i, fact := range slices.Backward(facts) {
		if !s.onlySelects(fact) {
			point = i
			break
		}
	}
	for i, fact := range facts {
		if either, ok := junction(fact.Cond); ok {
			s.gather(c, either.X, fact.Holds, isSubject && i == point)
			s.gather(c, either.Y, fact.Holds, isSubject && i == point)
			continue
		}
		c.facts = append(c.facts, fact)
		c.add(s.parts[fact.Cond], isSubject && i == point)
		s.addNilTest(c, fact)
	}
}

// onlySelects matches the facts that pick the inputs to which a check applies:
// s.Enabled, s.Limits != nil, s.Kind == "Job".
func (s *scanner) onlySelects(fact flow.Fact) bool {
	if _, ok := junction(fact.Cond); ok {
		return false
	}
	part, compared := s.parts[fact.Cond], s.comparisonOf(fact)
	switch {
	case len(part.reads) == 0 || part.place != nil && part.origin == nil:
		return true
	case part.origin != nil:
		return false
	}
	return compared.meansSet() || !compared.sized && compared.op == token.EQL && compared.values[0].Kind() == constant.String
}

func (c *condition) add(part value, isSubject bool) {
	c.gated = c.gated || part.gated
	if part.origin != nil {
		c.origins = append(c.origins, part.origin)
		c.nonNil = append(c.nonNil, part.origin.nonNil...)
		c.blameless = c.blameless || part.origin.blameless
	}
	if !isSubject {
		c.context = union(c.context, part.reads)
		return
	}
	reads := innermost(part.reads)
	c.gated = c.gated || len(reads) > 0 && !slices.ContainsFunc(reads, func(r read) bool { return !isMode(r.place) })
	switch {
	case len(reads) == 0:
	case part.origin != nil && part.origin.delegated, slices.ContainsFunc(reads, func(r read) bool { return r.root != reads[0].root }):
		c.subjects = append(c.subjects, reads)
	default: // s.Min > s.Max is a check of each
		for i := range reads {
			c.subjects = append(c.subjects, reads[i:i+1])
		}
	}
}

// innermost drops s.Limits from {s.Limits != nil, s.Limits.Memory}.
func innermost(reads []read) []read {
	return slices.DeleteFunc(slices.Clone(reads), func(outer read) bool {
		return outer.shallow && slices.ContainsFunc(reads, func(inner read) bool { return inner != outer && inner.within(outer.place) })
	})
}

// isMode matches what says which checks apply: the request's verb, or a switch.
func isMode(p *place) bool {
	if p.parent == nil && (words.Has(p.root.Name(), "op", "operation", "verb") && isText(p.typ) || words.Has(p.root.Name(), "enabled", "disabled") && symbol.IsBasic(p.typ, types.IsBoolean)) {
		return true
	}
	named := symbol.Named(p.typ)
	return named != nil && slices.Contains([]string{"Operation", "GroupResource", "GroupVersionResource", "GroupVersionKind"}, named.Obj().Name()) ||
		slices.Contains([]string{".Operation", ".Subresource", ".SubResource"}, p.step) ||
		p.parent != nil && symbol.IsType(p.parent.typ, "k8s.io/apimachinery/pkg/api/operation.Operation")
}

func (s *scanner) addNilTest(c *condition, fact flow.Fact) {
	operand, isNil := fact.NilTest(s.info)
	reads := s.parts[fact.Cond].reads
	if !isNil || len(reads) != 1 || isFailureType(s.info.TypeOf(operand)) {
		return
	}
	p := reads[0].place
	c.nonNil = append(c.nonNil, p)
	// p.client == nil: the program has not been wired up.
	isPrivate := p.root.Kind() == types.RecvVar && p.parent != nil && p.step[0] == '.' && !token.IsExported(p.step[1:])
	c.blameless = c.blameless || isPrivate && !is[*types.Slice](p.typ) && !is[*types.Map](p.typ)
}

// subject returns every place that the condition is about.
func (c *condition) subject() []read {
	var all []read
	for _, reads := range c.subjects {
		all = union(all, reads)
	}
	return all
}

// delegate returns the check that the condition calls, or nil.
func (c *condition) delegate() *origin {
	if i := slices.IndexFunc(c.origins, func(o *origin) bool { return o.delegated }); i >= 0 {
		return c.origins[i]
	}
	return nil
}

// judgesInput reports whether failing says that the input is wrong.
func (c *condition) judgesInput() bool { return !c.blameless && len(c.subjects) > 0 }
