package earlyreturn

import (
	"go/types"
	"slices"
)

// A summary says what a function of this package does with its operands, so
// that validateA(spec) and validateB(spec) can be about different fields.
type summary struct {
	operands []*types.Var // the receiver, if any, and the parameters
	variadic bool
	uses     []use
	// vague is set if there were too many uses to keep.
	vague  bool
	nonNil []*place // established unless it fails

	outcome  outcome
	wrapping wrapping
	rejects  bool // it can find fault with its input
	fallible bool // it can fail for other reasons
	mutates  bool // it assigns to a field of an operand
}

// summarize returns nil for a function whose body is out of sight, and for a
// recursive call.
func (c *checker) summarize(callee types.Object) *summary {
	fn, ok := callee.(*types.Func)
	if !ok || fn.Pkg() != c.pass.Pkg {
		return nil
	}
	fn = fn.Origin()
	if known, ok := c.summaries[fn]; ok {
		return known
	}
	c.summaries[fn] = nil
	if decl, ok := c.pass.FuncDecl(fn); ok {
		c.summaries[fn] = c.scan(fn.Signature(), decl.Body).summary()
	}
	return c.summaries[fn]
}

func operandsOf(signature *types.Signature) []*types.Var {
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() == nil {
		return params
	}
	return append([]*types.Var{signature.Recv()}, params...)
}

func (s *scanner) summary() *summary {
	f := s.functions[0]
	m := &summary{
		operands: operandsOf(f.signature), variadic: f.signature.Variadic(),
		outcome: f.outcome(), fallible: s.fallible, rejects: len(f.witnesses) > 0,
	}
	for i, exit := range f.exits {
		if i == 0 {
			m.wrapping = exit.wrapping
		}
		m.wrapping.sentinel = m.wrapping.sentinel && exit.wrapping.sentinel
		m.wrapping = m.wrapping.and(wrapping{status: exit.wrapping.status})
	}
	for _, check := range f.checks {
		if len(m.nonNil) < maxReads {
			m.nonNil = append(m.nonNil, check.nonNil...)
		}
	}
	seen := map[use]bool{}
	for _, u := range s.log {
		if seen[u] || u.kind == testedWithin || !slices.Contains(m.operands, u.root) {
			continue
		}
		seen[u] = true
		m.mutates = m.mutates || u.kind == written
		m.uses = append(m.uses, u)
	}
	if len(m.uses) > maxUses {
		m.uses, m.vague = nil, true
	}
	return m
}

// apply repeats a callee's uses on the operands of one call, and returns what
// the call reads.
func (s *scanner) apply(m *summary, operands []value, call *origin) []read {
	var reads []read
	for _, u := range m.uses {
		for _, operand := range m.bound(u.root, operands) {
			if operand.place == nil {
				if u.kind == tested {
					reads = union(reads, operand.reads)
				}
				continue
			}
			switch p := u.under(operand.place); u.kind {
			case tested:
				reads = union(reads, []read{{p, len(u.uses[handedOver]) == 0}})
			case written:
				call.writes = append(call.writes, p)
				s.use(p, written)
			case entered, indexed:
				s.use(p, u.kind)
			}
		}
	}
	for _, p := range m.nonNil {
		if bound := m.bound(p.root, operands); len(bound) == 1 && bound[0].place != nil {
			call.nonNil = append(call.nonNil, p.under(bound[0].place))
		}
	}
	if m.vague {
		for _, operand := range operands {
			reads = union(operand.reads, reads)
		}
	}
	return reads
}

// bound returns the operands of a call that a parameter receives.
func (m *summary) bound(param *types.Var, operands []value) []value {
	i := slices.Index(m.operands, param)
	switch {
	case i < 0 || i >= len(operands):
		return nil
	case m.variadic && i == len(m.operands)-1:
		return operands[i:]
	}
	return operands[i : i+1]
}
