package swallowederr

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// A test is a condition, reduced to what it can say about an error.
type test struct {
	negated bool

	// Both x and y must hold. An || is stored as !(!x && !y).
	x, y *test

	// A leaf holds when subject is not zero, or else when it recognises what it reads.
	subject place
	reads   []place
	nonNil  bool // it is "something != nil"
}

func (f *function) compile(condition ast.Expr) *test {
	switch condition := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		if condition.Op == token.NOT {
			return f.compile(condition.X).not()
		}
	case *ast.BinaryExpr:
		switch condition.Op {
		case token.LAND:
			return &test{x: f.compile(condition.X), y: f.compile(condition.Y)}
		case token.LOR:
			return &test{negated: true, x: f.compile(condition.X).not(), y: f.compile(condition.Y).not()}
		}
		return f.compileComparison(condition)
	case *ast.Ident:
		if comparison, ok := f.definition(condition).(*ast.BinaryExpr); ok && f.stillHolds(comparison, condition.Pos()) {
			return f.compileComparison(comparison)
		}
	}
	return &test{subject: f.placeOf(condition), reads: f.read(condition)}
}

// stillHolds reports whether the variable in "failed := err != nil" has not been
// assigned between there and pos.
func (f *function) stillHolds(comparison *ast.BinaryExpr, pos token.Pos) bool {
	tested, _ := flow.Fact{Cond: comparison}.NilTest(f.info)
	l := f.index.local(tested)
	if l == nil {
		return false
	}
	last, written := l.writeBefore(pos)
	return !written || last.statement.Pos() < comparison.Pos()
}

func (t *test) not() *test {
	t.negated = !t.negated
	return t
}

func (f *function) compileComparison(comparison *ast.BinaryExpr) *test {
	if tested, isNil := (flow.Fact{Cond: comparison, Holds: true}).NilTest(f.info); tested != nil {
		return &test{negated: isNil, subject: f.placeOf(tested), reads: f.read(tested), nonNil: true}
	}
	// n > 0, len(list) == 0, text != "", ok == false
	if slices.Contains([]token.Token{token.EQL, token.NEQ, token.GTR}, comparison.Op) && isZeroLiteral(f.info, comparison.Y) {
		measured := comparison.X
		if symbol.IsBuiltin(f.info, measured, "len") {
			measured = asCall(measured).Args[0]
		}
		return &test{negated: comparison.Op == token.EQL, subject: f.placeOf(measured), reads: f.read(comparison.X)}
	}
	return &test{negated: comparison.Op == token.NEQ, reads: append(f.read(comparison.X), f.read(comparison.Y)...)}
}

// isZeroLiteral is false for a named constant, which means something although
// its value may be zero.
func isZeroLiteral(info *types.Info, expr ast.Expr) bool {
	return isZero(info, expr) && symbol.PackagePath(named(info, expr)) == ""
}

// split returns the states in which the test holds, and those in which it does
// not, given the states in which it is evaluated.
func (t *test) split(states []state) (holds, fails []state) {
	if t.x != nil {
		first, failsFirst := t.x.split(states)
		holds, fails = t.y.split(first)
		fails = appendNew(failsFirst, fails...)
	} else {
		for _, s := range states {
			ifHolds, ifFails := t.splitLeaf(s)
			holds, fails = appendNew(holds, ifHolds...), appendNew(fails, ifFails...)
		}
	}
	if t.negated {
		return fails, holds
	}
	return holds, fails
}

func (t *test) splitLeaf(s state) (holds, fails []state) {
	role, bound := s.roleOf(t.subject)
	switch {
	case bound && role == carrier: // err != nil
		return []state{s.confirmed()}, nil
	case bound && role == raised:
		return []state{s}, nil
	case bound && role == lowered:
		return nil, []state{s}
	case !s.reads(t.reads):
		return []state{s}, []state{s}
	case t.nonNil && !bound: // IgnoreNotFound(err) != nil
		return []state{s.confirmed()}, []state{s.classified()}
	}
	return []state{s.classified()}, []state{s} // IsNotFound(err), err == io.EOF
}

func appendNew(states []state, added ...state) []state {
	for _, s := range added {
		if !slices.ContainsFunc(states, s.equal) {
			states = append(states, s)
		}
	}
	return states
}

// anyLeaf reports whether a part of the test that cannot be split satisfies match.
func (t *test) anyLeaf(match func(*test) bool) bool {
	if t.x != nil {
		return t.x.anyLeaf(match) || t.y.anyLeaf(match)
	}
	return match(t)
}
