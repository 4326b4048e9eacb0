package earlyreturn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// A comparison is a fact in the form "operand op constant". Any fact has that
// form: a nil test and a length test compare a size with 0, and the rest
// compare themselves with true.
type comparison struct {
	operand ast.Expr
	sized   bool // it is about len(operand), or whether operand is nil
	op      token.Token
	values  []constant.Value // several for a case that lists several
}

var (
	negated  = map[token.Token]token.Token{token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR}
	mirrored = map[token.Token]token.Token{token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ}
	zero     = constant.MakeInt64(0)
	one      = constant.MakeInt64(1)
)

func (c *checker) comparisonOf(fact flow.Fact) comparison {
	binary, ok := fact.Cond.(*ast.BinaryExpr)
	if ok && binary.Op == token.LOR && fact.Holds {
		if either, ok := c.oneOf(binary); ok {
			return either
		}
	}
	if ok && negated[binary.Op] != token.ILLEGAL {
		op := binary.Op
		if !fact.Holds {
			op = negated[op]
		}
		if result, ok := c.compare(binary.X, op, binary.Y); ok {
			return result
		}
		if result, ok := c.compare(binary.Y, mirrored[op], binary.X); ok {
			return result
		}
	}
	return comparison{operand: fact.Cond, op: token.EQL, values: []constant.Value{constant.MakeBool(fact.Holds)}}
}

// oneOf reads kind == "a" || kind == "b" as one comparison.
func (c *checker) oneOf(either *ast.BinaryExpr) (comparison, bool) {
	x, y := c.comparisonOf(flow.Fact{Cond: ast.Unparen(either.X), Holds: true}), c.comparisonOf(flow.Fact{Cond: ast.Unparen(either.Y), Holds: true})
	if _, failed := junction(x.operand); failed || x.op != token.EQL || y.op != token.EQL || x.sized || y.sized || len(x.values) >= maxReads {
		return comparison{}, false
	}
	x.values = slices.Concat(x.values, y.values)
	return x, types.ExprString(x.operand) == types.ExprString(y.operand)
}

func (c *checker) compare(operand ast.Expr, op token.Token, with ast.Expr) (comparison, bool) {
	operand = ast.Unparen(operand)
	known := c.info.Types[with].Value
	switch {
	case flow.IsNil(c.info, with), known != nil && known.ExactString() == `""`:
		return comparison{operand, true, op, []constant.Value{zero}}, true
	case known == nil:
		return comparison{}, false
	case symbol.IsBuiltin(c.info, operand, "len") && len(operand.(*ast.CallExpr).Args) == 1:
		return comparison{ast.Unparen(operand.(*ast.CallExpr).Args[0]), true, op, []constant.Value{known}}, true
	}
	return comparison{operand, false, op, []constant.Value{known}}, true
}

// admits reports whether the comparison holds for an operand of the given value.
func (p comparison) admits(v constant.Value) bool {
	if p.sized && constant.Sign(v) < 0 {
		return false
	}
	return slices.ContainsFunc(p.values, func(own constant.Value) bool {
		return own.Kind() != v.Kind() || own.Kind() == constant.Complex || constant.Compare(v, p.op, own)
	})
}

// provesEmpty and provesFilled read a comparison of a size.
func (p comparison) provesEmpty() bool  { return p.provesAtMostOne() && !p.admits(one) }
func (p comparison) provesFilled() bool { return p.sized && !p.admits(zero) }

// meansSet matches x != nil, x != "" and len(x) > 0, and no other size.
func (p comparison) meansSet() bool {
	return p.provesFilled() && p.admits(one) && !p.provesAtMostOne()
}

func (p comparison) provesAtMostOne() bool {
	return p.sized && !p.compatible(comparison{sized: true, op: token.GTR, values: []constant.Value{one}})
}

// compatible reports whether one operand can satisfy both comparisons. If any
// value does, then one at or next to their constants does.
func (p comparison) compatible(other comparison) bool {
	for _, v := range slices.Concat(p.values, other.values) {
		candidates := []constant.Value{v}
		if v.Kind() == constant.Int {
			candidates = append(candidates, constant.BinaryOp(v, token.ADD, one), constant.BinaryOp(v, token.SUB, one))
		} else if p.op != token.EQL && other.op != token.EQL {
			return true
		}
		if slices.ContainsFunc(candidates, func(v constant.Value) bool { return p.admits(v) && other.admits(v) }) {
			return true
		}
	}
	return false
}

// A premise is a condition under which a statement runs.
type premise struct {
	comparison
	key   premiseKey
	outer *premise
}

// A premiseKey is equal for two operands that have the same value.
type premiseKey struct {
	place  *place
	origin *origin
	code   string
}

// assume returns the current premises and what follows from a condition.
func (s *scanner) assume(cond ast.Expr, holds bool) *premise {
	premises := s.premises
	for _, fact := range flow.Implied(cond, holds) {
		compared := s.comparisonOf(fact)
		// _, ok := obj.(*Pod) compares the type of obj with a constant.
		if assertion := s.assertions[symbol.Var(s.info, fact.Cond)]; assertion != nil && fact.Holds {
			name := constant.MakeString(types.TypeString(s.info.TypeOf(assertion.Type), nil))
			premises = &premise{comparison{op: token.EQL, values: []constant.Value{name}}, premiseKey{code: types.ExprString(assertion.X) + ".(type)"}, premises}
			continue
		}
		premises = &premise{compared, s.keyOf(compared.operand), premises}
	}
	return premises
}

func (s *scanner) keyOf(operand ast.Expr) premiseKey {
	if v := symbol.Var(s.info, operand); v != nil {
		if known := s.values[v]; known.place != nil || known.origin != nil {
			return premiseKey{place: known.place, origin: known.origin}
		}
	}
	return premiseKey{code: types.ExprString(operand)}
}

// nearest lists the innermost premises.
func (p *premise) nearest(yield func(*premise) bool) {
	for n := 0; p != nil && n < maxPremises && yield(p); n++ {
		p = p.outer
	}
}

// excludes reports whether no input meets both sets of premises.
func (p *premise) excludes(other *premise) bool {
	for a := range p.nearest {
		for b := range other.nearest {
			if a.key == b.key && a.sized == b.sized && !a.compatible(b.comparison) {
				return true
			}
		}
	}
	return false
}

// followsFrom reports whether any input that meets both a and b meets p.
func (p *premise) followsFrom(a, b *premise) bool {
	for needed := range p.nearest {
		if !a.entails(needed) && !b.entails(needed) {
			return false
		}
	}
	return true
}

func (p *premise) entails(one *premise) bool {
	opposite := one.comparison
	opposite.op = negated[one.op]
	return len(one.values) == 1 && p.excludes(&premise{comparison: opposite, key: one.key})
}
