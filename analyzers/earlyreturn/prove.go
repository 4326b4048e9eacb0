package earlyreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// A prover shows that code is harmless on any input: it ends, does not panic
// and changes nothing outside the function. A finding may rest on good
// evidence, but a fix runs code on inputs that never reached it, so the prover
// accepts only what it knows.
type prover struct {
	*checker
	plan *plan // nil in a callee

	// from is where code starts to see new inputs. Before it, the prover only
	// learns: a pointer that has been dereferenced is not nil.
	from   token.Pos
	failed bool

	nonNil  map[operand]bool
	learned []operand // in order, to forget on leaving a block
	// unstable variables change after their declaration, so nothing is kept about them.
	unstable map[*types.Var]bool
	// fresh variables hold a map or a slice that this function has made.
	fresh map[*types.Var]bool
	// indexes leads from the key of a range statement to its list.
	indexes map[*types.Var]operand
}

// An operand is a variable, or a chain of fields that starts at one.
type operand struct {
	variable *types.Var
	fields   string
}

// isHarmless reports whether the function can go on after its early returns.
func (p *plan) isHarmless(first *ast.ReturnStmt) bool {
	from := first.End()
	for _, e := range p.exits {
		for l := e.loop; l != nil && p.goesOn[e.ret]; l = l.outer {
			from = min(from, l.body.Pos())
		}
	}
	proof := p.newProver(p.f.body, from)
	proof.plan = p
	proof.block(p.f.body.List)
	return !proof.failed
}

func (c *checker) newProver(body *ast.BlockStmt, from token.Pos) *prover {
	p := &prover{
		checker: c, from: from, nonNil: map[operand]bool{},
		unstable: map[*types.Var]bool{}, fresh: map[*types.Var]bool{}, indexes: map[*types.Var]operand{},
	}
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			p.markUnstable(node.Lhs...)
		case *ast.RangeStmt:
			p.markUnstable(node.Key, node.Value)
		case *ast.IncDecStmt:
			p.markUnstable(node.X)
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				p.markUnstable(node.X)
			}
		case *ast.DeferStmt, *ast.GoStmt:
			p.failed = true // they may look at the result, or change the input
		}
	}
	return p
}

func (p *prover) markUnstable(targets ...ast.Expr) {
	for _, target := range targets {
		if ident, ok := ast.Unparen(target).(*ast.Ident); ok && p.info.Defs[ident] == nil {
			p.unstable[symbol.Var(p.info, ident)] = true
		}
	}
}

func (p *prover) operandOf(expr ast.Expr) (operand, bool) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		v := symbol.Var(p.info, expr)
		return operand{variable: v}, v != nil && !p.unstable[v]
	case *ast.SelectorExpr:
		outer, ok := p.operandOf(expr.X)
		outer.fields += "." + expr.Sel.Name
		return outer, ok
	}
	return operand{}, false
}

func (p *prover) learn(expr ast.Expr) {
	if o, ok := p.operandOf(expr); ok && !p.nonNil[o] {
		p.nonNil[o] = true
		p.learned = append(p.learned, o)
	}
}

func (p *prover) assume(cond ast.Expr, holds bool) {
	for _, fact := range flow.Implied(cond, holds) {
		if tested, isNil := fact.NilTest(p.info); tested != nil && !isNil {
			p.learn(tested)
		}
	}
}

// conditionally proves code that may not run, and forgets what it taught.
func (p *prover) conditionally(prove func()) {
	known := len(p.learned)
	prove()
	for _, o := range p.learned[known:] {
		delete(p.nonNil, o)
	}
	p.learned = p.learned[:known]
}

// require fails the proof at a node that new inputs reach, unless ok.
func (p *prover) require(node ast.Node, ok bool) {
	p.failed = p.failed || !ok && node.Pos() >= p.from
}

// unknown handles code that may do anything, such as set a field to nil.
func (p *prover) unknown(node ast.Node) {
	p.require(node, false)
	for o := range p.nonNil {
		if o.fields != "" || o.variable.Kind() == types.PackageVar {
			delete(p.nonNil, o)
		}
	}
}

func (p *prover) block(list []ast.Stmt) {
	p.conditionally(func() {
		for _, stmt := range list {
			if !p.failed {
				p.statement(stmt)
			}
		}
	})
}

func (p *prover) statement(stmt ast.Stmt) {
	switch stmt := stmt.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		p.block(stmt.List)
	case *ast.ExprStmt:
		p.expression(stmt.X)
	case *ast.BranchStmt:
		p.failed = p.failed || stmt.Tok == token.GOTO
	case *ast.LabeledStmt:
		p.statement(stmt.Stmt)
	case *ast.DeclStmt:
		p.declaration(stmt)
	case *ast.AssignStmt:
		p.assignment(stmt)
	case *ast.IncDecStmt:
		p.store(stmt.X)
	case *ast.ReturnStmt:
		p.returnStatement(stmt)
	case *ast.IfStmt:
		p.ifStatement(stmt)
	case *ast.SwitchStmt:
		p.switchStatement(stmt)
	case *ast.RangeStmt:
		p.rangeStatement(stmt)
	default:
		p.failed = p.failed || stmt.End() > p.from
		p.unknown(stmt)
	}
}

func (p *prover) returnStatement(ret *ast.ReturnStmt) {
	// The status error around a cause is still built once, from the same values.
	if p.plan != nil && p.plan.goesOn[ret] {
		p.expression(p.plan.cause(ret))
		return
	}
	p.expressions(ret.Results...)
}

func (p *prover) declaration(stmt *ast.DeclStmt) {
	for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok {
			p.expressions(spec.Values...)
			for _, name := range spec.Names {
				v := symbol.Var(p.info, name)
				p.fresh[v] = v != nil && len(spec.Values) == 0 && is[*types.Slice](v.Type())
			}
		}
	}
}

func (p *prover) assignment(stmt *ast.AssignStmt) {
	p.require(stmt, slices.Contains([]token.Token{token.DEFINE, token.ASSIGN, token.ADD_ASSIGN, token.SUB_ASSIGN}, stmt.Tok))
	for _, source := range stmt.Rhs {
		if assertion, ok := source.(*ast.TypeAssertExpr); ok && len(stmt.Lhs) > len(stmt.Rhs) {
			source = assertion.X // v, ok := x.(T)
		}
		p.expression(source)
	}
	for i, target := range stmt.Lhs {
		p.store(target)
		v := symbol.Var(p.info, target)
		if v == nil || p.accumulatorOf(stmt) == v {
			continue
		}
		// Overwriting the list would lose the failure that used to be returned.
		p.require(stmt, p.plan == nil || v != p.plan.existing)
		isSingle := len(stmt.Lhs) == len(stmt.Rhs)
		p.fresh[v] = isSingle && stmt.Tok == token.DEFINE && v.Pos() == target.Pos() && p.isFresh(stmt.Rhs[i])
		if isSingle && p.isNonNil(stmt.Rhs[i]) {
			p.learn(target)
		}
	}
}

func (p *prover) isFresh(expr ast.Expr) bool {
	_, isLiteral := expr.(*ast.CompositeLit)
	return isLiteral || symbol.IsBuiltin(p.info, expr, "make") || symbol.IsCall(p.info, expr, setsPath+".New", setsPath+".NewString")
}

func (p *prover) isOwnMap(expr ast.Expr) bool {
	v := symbol.Var(p.info, expr)
	return v != nil && p.fresh[v] && !p.unstable[v] && is[*types.Map](v.Type())
}

// store accepts an assignment to a local variable, or into a map made here.
func (p *prover) store(target ast.Expr) {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if v := symbol.Var(p.info, target); v == nil || v.Kind() != types.PackageVar {
			return
		}
	case *ast.IndexExpr:
		if p.isOwnMap(target.X) {
			p.expression(target)
			return
		}
	}
	p.unknown(target)
}

func (p *prover) ifStatement(stmt *ast.IfStmt) {
	p.statement(stmt.Init)
	p.expression(stmt.Cond)
	p.conditionally(func() {
		p.assume(stmt.Cond, true)
		p.block(stmt.Body.List)
	})
	p.conditionally(func() {
		p.assume(stmt.Cond, false)
		p.statement(stmt.Else)
	})
	if stmt.Else == nil && p.stillLeaves(stmt.Body.List) {
		p.assume(stmt.Cond, false)
	}
}

// stillLeaves reports whether a block will end in a jump once the fix is made.
func (p *prover) stillLeaves(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch last := list[len(list)-1].(type) {
	case *ast.ReturnStmt:
		return p.plan == nil || !p.plan.goesOn[last]
	case *ast.BranchStmt:
		return true
	}
	return false
}

func (p *prover) switchStatement(stmt *ast.SwitchStmt) {
	p.statement(stmt.Init)
	p.expression(stmt.Tag)
	for _, clause := range stmt.Body.List {
		clause := clause.(*ast.CaseClause)
		p.require(clause, stmt.Tag == nil || comparesSafely(p.info.TypeOf(stmt.Tag)))
		p.conditionally(func() {
			for _, expr := range clause.List {
				p.conditionally(func() { p.expression(expr) })
			}
			p.block(clause.Body)
		})
	}
}

func (p *prover) rangeStatement(stmt *ast.RangeStmt) {
	p.expression(stmt.X)
	t := p.info.TypeOf(stmt.X)
	isFinite := is[*types.Slice](t) || is[*types.Array](t) || is[*types.Map](t) || symbol.IsBasic(t, types.IsString)
	p.failed = p.failed || stmt.End() > p.from && (!isFinite || stmt.Tok == token.ASSIGN)
	list, isStable := p.operandOf(stmt.X)
	if key, ok := p.operandOf(stmt.Key); ok && isStable && !is[*types.Map](t) {
		p.indexes[key.variable] = list
	}
	p.block(stmt.Body.List)
}
