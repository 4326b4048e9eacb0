package earlyreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// A scanner reads one function and its literals in source order. It records
// each check with the code that would follow it, and each use of the input.
// Whether a return is a guard is then a look-up.
type scanner struct {
	*checker

	functions []*function // the outermost comes first
	roots     map[*types.Var]*place
	mentions  map[*types.Var][]token.Pos
	log       []use
	assigned  []assignment
	// collected holds the statements that add errors to each accumulator.
	collected map[*types.Var][]collection
	// received holds the origin of the errors that each variable was last given.
	received map[*types.Var]*origin
	// sources holds the expression that each variable was last assigned.
	sources map[*types.Var]ast.Expr
	// tags leads from each case to the value that its switch compares.
	tags map[ast.Expr]ast.Expr
	// fallible is set if a call can fail through no fault of the input.
	fallible bool
	// readsGlobals is set if there is no other input, as in validateFlags().
	readsGlobals bool

	values     map[*types.Var]value
	parts      map[ast.Expr]value // of conditions
	assertions map[*types.Var]*ast.TypeAssertExpr
	counters   map[*types.Var]bool // loop indices, which are in range
	at         token.Pos
	quoting    int
	surroundings
}

// surroundings describe the statement that is being read.
type surroundings struct {
	current  *function
	premises *premise
	branch   *condition // the innermost one around it
	loop     *loop
	target   *target
}

// A function is the validator itself, or a literal in it.
type function struct {
	signature *types.Signature
	body      *ast.BlockStmt
	slots     []int
	exits     []exit
	successes int // how many of the exits so far return no failure
	checks    []*check
	// witnesses are all that can find fault with the input, returning or not.
	witnesses []*condition
	// jumps is set by goto and fallthrough, after which no sequel is reliable.
	jumps bool
	// collects is set if it has an accumulator.
	collects bool
	remedy   *remedy // see [scanner.remedyFor]
}

// An exit is a return statement, and the failure that it returns, if any.
type exit struct {
	value
	ret      *ast.ReturnStmt
	branch   *condition
	premises *premise
	loop     *loop
	// blameless is set if it ends a check that does not judge the input.
	blameless bool
}

// A check is a condition under which a function returns a failure.
type check struct {
	*condition
	exit exit
	// sequel is what runs if the check passes.
	sequel *sequel
	// hasAlternative is set if some of that would be skipped even without the
	// return: an else, or the next case.
	hasAlternative bool
	// results are the variables that the other arms of its statement set.
	results []*types.Var
}

func (c *checker) scan(signature *types.Signature, body *ast.BlockStmt) *scanner {
	s := &scanner{
		checker: c, readsGlobals: len(operandsOf(signature)) == 0,
		roots: map[*types.Var]*place{}, mentions: map[*types.Var][]token.Pos{}, collected: map[*types.Var][]collection{},
		received: map[*types.Var]*origin{}, tags: map[ast.Expr]ast.Expr{}, sources: map[*types.Var]ast.Expr{},
		values: map[*types.Var]value{}, parts: map[ast.Expr]value{},
		assertions: map[*types.Var]*ast.TypeAssertExpr{}, counters: map[*types.Var]bool{},
	}
	s.function(signature, body)
	return s
}

func (s *scanner) function(signature *types.Signature, body *ast.BlockStmt) *function {
	f := &function{signature: signature, body: body, slots: failureSlots(signature)}
	s.functions = append(s.functions, f)
	for result := range signature.Results().Variables() {
		s.values[result] = value{}
	}
	outer, quoting := s.surroundings, s.quoting
	s.surroundings, s.quoting = surroundings{current: f}, 0
	s.block(body.List, nil, arm{})
	s.surroundings, s.quoting = outer, quoting
	slices.SortStableFunc(f.witnesses, func(a, b *condition) int { return int(a.pos - b.pos) })
	return f
}

// outcome is failure for a function that only builds an error.
func (f *function) outcome() outcome {
	if len(f.exits) > 0 && !slices.ContainsFunc(f.exits, func(e exit) bool { return e.outcome != failure }) {
		return failure
	}
	return success
}

func (s *scanner) advance(node ast.Node) { s.at = max(s.at, node.Pos()) }

// An arm is a block that runs under a condition of its own.
type arm struct {
	condition *condition
	// alternative is the code that runs instead, up to the end of the statement.
	from, to token.Pos
}

// block reads statements that after follows. It returns the check that they
// end in, if they end by returning a failure.
func (s *scanner) block(list []ast.Stmt, after *sequel, in arm) *check {
	if len(list) == 0 {
		return nil
	}
	outer := s.surroundings
	defer func() { s.surroundings = outer }()
	if in.condition != nil {
		s.premises, s.branch = in.condition.premises, in.condition
	}
	last := list[len(list)-1]
	end := s.sequelOf(last, after)
	collects, successes := false, s.current.successes
	for _, stmt := range list {
		collects = s.statement(stmt, end.before(stmt.End(), last.End())) || collects
	}
	if _, ok := last.(*ast.ReturnStmt); !ok {
		return nil
	}
	exit := &s.current.exits[len(s.current.exits)-1]
	if exit.outcome == undecided && (collects || s.isProvenFailure(exit.ret)) {
		exit.outcome = failure
	}
	if in.condition == nil {
		in.condition = s.impliedCondition(list)
	}
	if exit.outcome != failure || in.condition == nil {
		return nil
	}
	// Input that passes leaves this branch by a return too, so nothing follows it.
	if s.current.successes > successes && in.condition.pos < list[0].Pos() {
		after, in.to = nil, in.from
	}
	c := s.addCheck(*exit, after, in)
	exit.blameless = c.blameless
	return c
}

func (s *scanner) addCheck(e exit, after *sequel, in arm) *check {
	c := &check{condition: in.condition, exit: e, sequel: after.before(in.from, in.to), hasAlternative: in.from < in.to}
	c.blameless = c.blameless || e.wrapping.internal || e.origin != nil && e.origin.blameless
	c.returns = true
	s.current.checks = append(s.current.checks, c)
	if c.judgesInput() && !s.isStage(c) {
		s.current.witnesses = append(s.current.witnesses, c.condition)
	}
	return c
}

// impliedCondition finds the condition of a return that has none around it:
//
//	if ok { continue }
//	return err
func (s *scanner) impliedCondition(list []ast.Stmt) *condition {
	if len(list) > 1 {
		if previous, ok := list[len(list)-2].(*ast.IfStmt); ok && previous.Else == nil && s.leaves(previous.Body.List) {
			return s.conditionOf(previous.Cond, false)
		}
	}
	if s.loop != nil && len(s.loop.body.List) > 0 && s.loop.body.List[0] == list[0] {
		c := &condition{pos: list[0].Pos(), premises: s.premises}
		c.add(s.loop.item, true)
		return c
	}
	return nil
}

// isProvenFailure reports whether the premises say that a variable in node is
// not nil or not empty.
func (s *scanner) isProvenFailure(node ast.Node) bool {
	for p := range s.premises.nearest {
		v := symbol.Var(s.info, p.operand)
		if v != nil && isFailureType(v.Type()) && p.provesFilled() && s.refersTo(node, v) {
			return true
		}
	}
	return false
}

// refersTo reports whether node mentions v, or is a bare return that implies it.
func (c *checker) refersTo(node ast.Node, v *types.Var) bool {
	if ret, ok := node.(*ast.ReturnStmt); ok && len(ret.Results) == 0 {
		return v.Kind() == types.ResultVar
	}
	return c.mentionsAny(node, func(other *types.Var) bool { return other == v })
}

func (c *checker) mentionsAny(node ast.Node, matches func(*types.Var) bool) bool {
	for node := range ast.Preorder(node) {
		if ident, ok := node.(*ast.Ident); ok {
			if v, ok := c.info.Uses[ident].(*types.Var); ok && matches(v) {
				return true
			}
		}
	}
	return false
}

// statement reads one statement, and reports whether it collects a failure.
func (s *scanner) statement(stmt ast.Stmt, after *sequel) bool {
	if stmt == nil {
		return false
	}
	s.advance(stmt)
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		return s.assignStatement(stmt)
	case *ast.ExprStmt:
		return s.expressionStatement(stmt)
	case *ast.DeclStmt:
		s.declare(stmt)
	case *ast.IncDecStmt:
		s.update(stmt.X, value{})
	case *ast.ReturnStmt:
		s.returnStatement(stmt)
	case *ast.GoStmt:
		s.eval(stmt.Call)
	case *ast.DeferStmt:
		s.eval(stmt.Call)
	case *ast.SendStmt:
		s.evalAll(stmt.Chan, stmt.Value)
	case *ast.BranchStmt:
		s.current.jumps = s.current.jumps || stmt.Tok == token.GOTO || stmt.Tok == token.FALLTHROUGH
	case *ast.LabeledStmt:
		s.compound(stmt.Stmt, stmt.Label.Name, after)
	default:
		s.compound(stmt, "", after)
	}
	return false
}

func (s *scanner) returnStatement(ret *ast.ReturnStmt) {
	f := s.current
	e := exit{ret: ret, branch: s.branch, premises: s.premises, loop: s.loop}
	var returned []value
	for _, result := range ret.Results {
		returned = append(returned, s.eval(result))
	}
	for _, v := range returned {
		// What a helper such as s.hasName() returns decides something in its caller.
		if len(f.slots) == 0 {
			s.test(v)
		}
	}
	for _, slot := range f.slots {
		v := s.values[f.signature.Results().At(slot)]
		if len(returned) > 0 {
			v = returned[min(slot, len(returned)-1)]
		}
		if v.outcome >= e.outcome {
			e.value = v
		}
	}
	f.exits = append(f.exits, e)
	if e.outcome == success {
		f.successes++
	}
}

// noteCall records a call that can fail. A call of a check is a later check for
// all before it, whatever becomes of its result.
func (s *scanner) noteCall(result value) {
	if result.origin.blameless {
		s.fallible = true
		return
	}
	c := &condition{pos: s.at, premises: s.premises}
	if c.add(result, true); c.judgesInput() {
		s.current.witnesses = append(s.current.witnesses, c)
	}
}

// leaves reports whether control never gets past the end of the statements.
func (c *checker) leaves(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	_, jumps := list[len(list)-1].(*ast.BranchStmt)
	return jumps || c.terminates(list[len(list)-1])
}

// terminates reports whether every path through a statement ends the function.
func (c *checker) terminates(stmt ast.Stmt) bool {
	endsAll := func(list []ast.Stmt) bool { return len(list) > 0 && c.terminates(list[len(list)-1]) }
	switch stmt := stmt.(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.ExprStmt:
		call, ok := stmt.X.(*ast.CallExpr)
		return ok && flow.EndsProgram(c.info, call)
	case *ast.BlockStmt:
		return endsAll(stmt.List)
	case *ast.IfStmt:
		return stmt.Else != nil && endsAll(stmt.Body.List) && c.terminates(stmt.Else)
	case *ast.SwitchStmt:
		hasDefault := false
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CaseClause)
			if !endsAll(clause.Body) {
				return false
			}
			hasDefault = hasDefault || clause.List == nil
		}
		return hasDefault
	}
	return false
}
