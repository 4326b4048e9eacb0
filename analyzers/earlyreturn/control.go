package earlyreturn

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// A target is a statement that break or continue can refer to.
type target struct {
	label               string
	onBreak, onContinue *sequel // onContinue is nil for a switch
	outer               *target
}

// sequelOf returns what runs after a block that ends in last.
func (s *scanner) sequelOf(last ast.Stmt, after *sequel) *sequel {
	jump, ok := last.(*ast.BranchStmt)
	if !ok {
		if s.terminates(last) {
			return nil
		}
		return after
	}
	for t := s.target; t != nil; t = t.outer {
		switch {
		case jump.Label != nil && jump.Label.Name != t.label:
		case jump.Tok == token.BREAK:
			return t.onBreak
		case jump.Tok == token.CONTINUE && t.onContinue != nil:
			return t.onContinue
		}
	}
	return nil
}

// compound reads a statement that has blocks.
func (s *scanner) compound(stmt ast.Stmt, label string, after *sequel) {
	outer := s.target
	defer func() { s.target = outer }()
	breakable := &target{label: label, onBreak: after, outer: outer}
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		s.block(stmt.List, after, arm{})
	case *ast.IfStmt:
		s.ifStatement(stmt, after)
	case *ast.RangeStmt:
		s.loopBody(s.rangeLoop(stmt), breakable)
	case *ast.ForStmt:
		s.loopBody(s.forLoop(stmt), breakable)
	case *ast.SwitchStmt:
		s.target = breakable
		s.switchStatement(stmt, after)
	case *ast.TypeSwitchStmt:
		s.target = breakable
		s.typeSwitch(stmt, after)
	case *ast.SelectStmt:
		s.target = breakable
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CommClause)
			s.statement(clause.Comm, after)
			s.block(clause.Body, after, arm{condition: &condition{pos: clause.Pos(), premises: s.premises, blameless: true}})
		}
	case *ast.EmptyStmt:
	default:
		if label != "" {
			s.statement(stmt, after)
		}
	}
}

func (s *scanner) ifStatement(stmt *ast.IfStmt, after *sequel) {
	outer, end, firstAssigned := s.premises, stmt.End(), len(s.assigned)
	var checks []*check
	for link := stmt; link != nil; link, _ = link.Else.(*ast.IfStmt) {
		s.statement(link.Init, nil)
		s.evalCondition(link.Cond)
		// The body may assign to what the condition mentions.
		otherwise := s.conditionOf(link.Cond, false)
		failed := s.block(link.Body.List, after, arm{s.conditionOf(link.Cond, true), link.Body.End(), end})
		// That a check has passed is no premise: it is what this rule questions.
		if failed == nil {
			s.premises = otherwise.premises
		} else {
			otherwise.premises = s.premises
		}
		checks = append(checks, failed)
		if block, ok := link.Else.(*ast.BlockStmt); ok {
			checks = append(checks, s.block(block.List, after, arm{condition: otherwise}))
		}
	}
	if stmt.Else != nil {
		s.shareResults(checks, firstAssigned)
	}
	if stmt.Else != nil || !s.leaves(stmt.Body.List) {
		s.premises = outer
	}
}

// shareResults tells the failing arms of a statement what the others assign:
//
//	switch kind { case "a": limit = 1; default: return err }
func (s *scanner) shareResults(checks []*check, firstAssigned int) {
	var results []*types.Var
	for _, a := range s.assigned[firstAssigned:min(len(s.assigned), firstAssigned+maxReads)] {
		if !isFailureType(a.variable.Type()) && !a.declares {
			results = append(results, a.variable)
		}
	}
	for _, c := range checks {
		if c != nil {
			c.results = results
		}
	}
}

func (s *scanner) switchStatement(stmt *ast.SwitchStmt, after *sequel) {
	s.statement(stmt.Init, nil)
	tag := s.eval(stmt.Tag)
	s.test(tag)
	firstAssigned := len(s.assigned)
	var checks []*check
	var previous ast.Expr
	for _, clause := range stmt.Body.List {
		clause := clause.(*ast.CaseClause)
		s.advance(clause)
		in := arm{condition: &condition{pos: stmt.Pos(), premises: s.premises}}
		switch {
		case stmt.Tag != nil:
			for _, expr := range clause.List {
				s.tags[expr] = stmt.Tag
				s.test(s.eval(expr))
			}
			in.condition.add(tag, true)
			in.condition.premises = s.assumeCase(stmt.Tag, clause)
		case len(clause.List) > 0:
			previous = clause.List[0]
			in = arm{s.anyOf(clause.List), clause.End(), stmt.Body.List[len(stmt.Body.List)-1].End()}
		case previous != nil:
			in.condition = s.conditionOf(previous, false)
		}
		checks = append(checks, s.block(clause.Body, after, in))
	}
	s.shareResults(checks, firstAssigned)
}

// anyOf evaluates the conditions of one case in a switch without a tag.
func (s *scanner) anyOf(conds []ast.Expr) *condition {
	s.evalCondition(conds[0])
	c := s.conditionOf(conds[0], true)
	for _, cond := range conds[1:] {
		s.evalCondition(cond)
		s.gather(c, cond, true, true)
		c.premises = s.premises
	}
	return c
}

// assumeCase returns the current premises, and that tag has a value of a case.
func (s *scanner) assumeCase(tag ast.Expr, clause *ast.CaseClause) *premise {
	var values []constant.Value
	for _, expr := range clause.List {
		values = append(values, s.info.Types[expr].Value)
		if values[len(values)-1] == nil {
			return s.premises
		}
	}
	if len(values) == 0 || len(values) > maxReads {
		return s.premises
	}
	return &premise{comparison{operand: tag, op: token.EQL, values: values}, s.keyOf(tag), s.premises}
}

func (s *scanner) typeSwitch(stmt *ast.TypeSwitchStmt, after *sequel) {
	s.statement(stmt.Init, nil)
	var operand value
	switch guard := stmt.Assign.(type) {
	case *ast.AssignStmt:
		operand = s.eval(guard.Rhs[0])
	case *ast.ExprStmt:
		operand = s.eval(guard.X)
	}
	s.test(operand.outline())
	operand.origin = nil
	for _, clause := range stmt.Body.List {
		if v, ok := s.info.Implicits[clause].(*types.Var); ok {
			s.values[v] = operand
		}
		// Like a failed assertion, an unexpected type is the caller's mistake.
		s.block(clause.(*ast.CaseClause).Body, after, arm{condition: &condition{pos: clause.Pos(), premises: s.premises, blameless: true}})
	}
}

// A loop is a for statement.
type loop struct {
	ast.Stmt
	body *ast.BlockStmt
	// list is what it goes through. It is nil if the loop has no separate items,
	// as when it reads the characters of a string or a stream.
	list  ast.Expr
	item  value
	outer *loop
	// carried are the variables that one round leaves changed for the next.
	carried map[*types.Var]bool
}

func (s *scanner) loopBody(l *loop, breakable *target) {
	breakable.onContinue = &sequel{repeats: l, next: breakable.onBreak}
	l.outer, l.carried = s.loop, map[*types.Var]bool{}
	outer := s.surroundings
	s.loop, s.target, s.branch = l, breakable, nil
	s.block(l.body.List, breakable.onContinue, arm{})
	s.surroundings = outer
}

func (s *scanner) rangeLoop(stmt *ast.RangeStmt) *loop {
	list, t := s.eval(stmt.X), s.info.TypeOf(stmt.X)
	l := &loop{Stmt: stmt, body: stmt.Body, list: stmt.X, item: list}
	key, item := symbol.Var(s.info, stmt.Key), symbol.Var(s.info, stmt.Value)
	switch {
	case symbol.IsBasic(t, types.IsInteger):
		l.list = s.measured(stmt.X)
	case isText(t) || is[*types.Chan](t) || list.parsed && (item == nil || isText(item.Type())):
		l.list = nil
	case item != nil:
		l.item = s.part(list, anyItem, item.Type())
	default:
		l.item = s.part(list, anyItem, nil)
	}
	s.test(list.outline())
	if isErrorList(t) {
		l.item.outcome = failure
	} else {
		l.item.origin = nil
	}
	if item != nil {
		s.values[item] = l.item
	}
	if key != nil {
		s.values[key], s.counters[key] = l.item, true
		if !is[*types.Map](t) && symbol.IsBasic(key.Type(), types.IsInteger) {
			s.values[key] = list.outline()
		}
	}
	return l
}

// measured returns x in len(x), or in len(x)-1, unless x is text.
func (s *scanner) measured(limit ast.Expr) ast.Expr {
	if difference, ok := limit.(*ast.BinaryExpr); ok {
		limit = difference.X
	}
	call, ok := limit.(*ast.CallExpr)
	if !ok || !symbol.IsBuiltin(s.info, call, "len") || len(call.Args) != 1 || isText(s.info.TypeOf(call.Args[0])) {
		return nil
	}
	return call.Args[0]
}

func (s *scanner) forLoop(stmt *ast.ForStmt) *loop {
	l := &loop{Stmt: stmt, body: stmt.Body}
	s.statement(stmt.Init, nil)
	l.item = s.eval(stmt.Cond)
	s.test(l.item)
	// for i := 0; i < len(list); i++
	bound, isComparison := stmt.Cond.(*ast.BinaryExpr)
	step, counts := stmt.Post.(*ast.IncDecStmt)
	if !isComparison || !counts || symbol.Var(s.info, step.X) == nil {
		s.statement(stmt.Post, nil)
		return l
	}
	counter := symbol.Var(s.info, step.X)
	s.counters[counter], s.values[counter] = true, value{}
	l.list = s.measured(bound.Y)
	if start, ok := stmt.Init.(*ast.AssignStmt); ok && l.list == nil {
		l.list = s.measured(start.Rhs[0])
	}
	return l
}
