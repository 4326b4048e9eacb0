package earlyreturn

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// An assignment gives a value to a variable.
type assignment struct {
	variable *types.Var
	declares bool
}

// A collection is a statement that adds to an accumulator.
type collection struct {
	stmt     ast.Stmt
	premises *premise
	branch   *condition
	loop     *loop
}

// goesWith reports whether a flag is kept along with what is collected.
func (c collection) goesWith(flag *types.Var) bool {
	return c.branch != nil && slices.Contains(c.branch.sets, flag) ||
		c.loop != nil && c.loop.carried[flag] && symbol.IsBasic(flag.Type(), types.IsBoolean)
}

func (s *scanner) declare(stmt *ast.DeclStmt) {
	decl, ok := stmt.Decl.(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, name := range spec.Names {
			names = append(names, name)
		}
		s.assign(names, spec.Values)
	}
}

func (s *scanner) assignStatement(stmt *ast.AssignStmt) bool {
	if accumulator := s.accumulatorOf(stmt); accumulator != nil {
		return s.collect(accumulator, stmt, stmt.Rhs[0].(*ast.CallExpr))
	}
	if stmt.Tok == token.ASSIGN || stmt.Tok == token.DEFINE {
		s.assign(stmt.Lhs, stmt.Rhs)
	} else {
		s.update(stmt.Lhs[0], s.eval(stmt.Rhs[0]))
	}
	return false
}

func (s *scanner) expressionStatement(stmt *ast.ExprStmt) bool {
	call, ok := ast.Unparen(stmt.X).(*ast.CallExpr)
	if !ok {
		s.eval(stmt.X)
		return false
	}
	if accumulator := s.accumulatorOf(stmt); accumulator != nil {
		return s.collect(accumulator, stmt, call)
	}
	callee := typeutil.Callee(s.info, call)
	if callee != nil && (namesLog(callee.Name()) || namesStore(callee.Name()) && s.summarize(callee) == nil) {
		s.quote(s.operands(call)...)
	} else {
		s.eval(call)
	}
	return false
}

// accumulatorOf returns the variable to which a statement adds something:
//
//	errs = append(errs, err)
//	errs = errs.Also(err)
//	err = errors.Join(err, other)
//	errs.Add(err)
func (c *checker) accumulatorOf(stmt ast.Node) *types.Var {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		call, ok := stmt.Rhs[0].(*ast.CallExpr)
		v := symbol.Var(c.info, stmt.Lhs[0])
		if ok && v != nil && len(stmt.Lhs) == 1 && stmt.Tok == token.ASSIGN && c.combines(call, v) {
			return v
		}
	case *ast.ExprStmt:
		call, ok := stmt.X.(*ast.CallExpr)
		if !ok || len(c.operands(call)) < 2 {
			return nil
		}
		first := c.operands(call)[0]
		if address, ok := first.(*ast.UnaryExpr); ok {
			first = address.X
		}
		v, callee := symbol.Var(c.info, first), symbol.Callee(c.info, call)
		if v == nil || callee == nil || !holdsErrors(v) {
			return nil
		}
		if isListed(c.options.Aggregators, callee) || callee.Signature().Results().Len() == 0 && c.receiver(call) != nil && namesStore(callee.Name()) {
			return v
		}
	}
	return nil
}

// combines reports whether a call yields v and more.
func (c *checker) combines(call *ast.CallExpr, v *types.Var) bool {
	operands := c.operands(call)
	if len(operands) == 0 {
		return false
	}
	isV := func(expr ast.Expr) bool { return symbol.Var(c.info, expr) == v }
	if symbol.IsBuiltin(c.info, call, "append") {
		return isV(operands[0])
	}
	if !isFailureType(v.Type()) {
		return false
	}
	if chained, ok := operands[0].(*ast.CallExpr); ok && c.receiver(call) != nil {
		return c.combines(chained, v) // errs.Also(a).Also(b)
	}
	addsError := slices.ContainsFunc(operands, func(expr ast.Expr) bool { return !isV(expr) && isFailureType(c.info.TypeOf(expr)) })
	return slices.ContainsFunc(operands, isV) && (addsError || isListed(c.options.Aggregators, typeutil.Callee(c.info, call)))
}

// collect reads an addition to an accumulator, and reports whether what it adds
// is surely a failure.
func (s *scanner) collect(accumulator *types.Var, stmt ast.Stmt, call *ast.CallExpr) bool {
	s.collected[accumulator] = append(s.collected[accumulator], collection{stmt, s.premises, s.branch, s.loop})
	if !holdsErrors(accumulator) {
		list := s.eval(call)
		s.values[accumulator] = list.and(valueAt(s.root(accumulator)))
		return false
	}
	added := s.evalError(slices.DeleteFunc(slices.Clone(s.operands(call)), func(expr ast.Expr) bool {
		return symbol.Var(s.info, expr) == accumulator
	}))
	s.values[accumulator], s.current.collects = value{outcome: undecided}, true
	if added.outcome != failure && !s.isProvenFailure(call) {
		return false
	}
	s.noteFailure(added)
	return true
}

// noteFailure records a check that keeps its failure for later.
func (s *scanner) noteFailure(kept value) {
	if s.branch == nil {
		return
	}
	s.branch.blameless = s.branch.blameless || kept.wrapping.internal
	if s.branch.judgesInput() {
		s.current.witnesses = append(s.current.witnesses, s.branch)
	}
}

// assign reads targets = sources, where sources may be missing or one call.
func (s *scanner) assign(targets, sources []ast.Expr) {
	values := make([]value, len(targets))
	for i, source := range sources[:min(len(sources), len(targets))] {
		values[i] = s.eval(source)
	}
	if len(sources) == 1 && len(targets) > 1 {
		s.spread(targets, sources[0], values)
	}
	for i, target := range targets {
		if v := symbol.Var(s.info, target); v != nil {
			if len(sources) > 0 && !isFailureType(v.Type()) {
				s.sources[v] = sources[min(i, len(sources)-1)]
			}
			s.bind(v, values[i], s.info.Defs[ast.Unparen(target).(*ast.Ident)] != nil)
		} else if p := s.store(target); p != nil && values[i].origin != nil {
			values[i].origin.writes = append(values[i].origin.writes, p)
		}
	}
}

// spread shares the first value out to all targets of v, err := f().
func (s *scanner) spread(targets []ast.Expr, source ast.Expr, values []value) {
	all := values[0]
	for i, target := range targets {
		values[i] = all
		v := symbol.Var(s.info, target)
		if v == nil {
			continue
		}
		delete(s.assertions, v)
		isOK := i > 0 && symbol.IsBasic(v.Type(), types.IsBoolean)
		if assertion, ok := ast.Unparen(source).(*ast.TypeAssertExpr); ok && isOK && !is[*types.Interface](s.info.TypeOf(assertion.Type)) {
			s.assertions[v] = assertion
		}
		if isOK || isFailureType(v.Type()) {
			values[i].place = nil
			continue
		}
		values[i].origin, values[i].outcome = nil, success
		// The warnings beside a check's error are as good whether it failed or not.
		if all.origin != nil && (!all.origin.delegated || !isMessages(v.Type())) {
			all.origin.results = append(all.origin.results, v)
		}
	}
}

func isMessages(t types.Type) bool {
	list, ok := underlying(t).(*types.Slice)
	return ok && symbol.IsBasic(list.Elem(), types.IsString) && symbol.Named(t) != nil
}

func (s *scanner) bind(v *types.Var, to value, declares bool) {
	s.noteAssignment(v, declares)
	if to.outcome != success {
		s.received[v] = cmp.Or(to.origin, new(origin))
	}
	switch {
	case isFailureType(v.Type()):
		if to.outcome == failure && !declares {
			s.noteFailure(to)
		}
	case to.place != nil && declares:
		if to.place.parent == nil && is[*types.Interface](to.place.typ) {
			to.place.alias = v.Name()
		}
	case !declares && len(to.reads) == 0 && symbol.IsBasic(v.Type(), types.IsBoolean) && s.branch != nil && len(s.branch.subjects) > 0:
		// if kind == allowed { found = true } makes found a verdict on kind.
		to.reads = s.branch.subject()
	case s.isNewInput(v, to):
		gated := to.gated
		to = valueAt(s.root(v))
		to.gated = gated
	case !declares && to.origin == nil:
		to = to.and(s.evalVariable(v))
	}
	// After x := find(name), x == nil is the failure of the lookup.
	if to.origin != nil && to.place == nil && is[*types.Pointer](v.Type()) && !isFailureType(v.Type()) {
		to.origin.results = append(to.origin.results, v)
	}
	s.values[v] = to
}

func (s *scanner) evalVariable(v *types.Var) value {
	if known, ok := s.values[v]; ok {
		return known
	}
	return valueAt(s.root(v))
}

// isNewInput reports whether a variable has parts of its own to check, as a
// decoded object has, or will be filled in later. The parts of a parsed string
// are still that string.
func (s *scanner) isNewInput(v *types.Var, to value) bool {
	if len(to.reads) == 0 {
		return to.origin == nil && !is[*types.Signature](v.Type()) || is[*types.Map](v.Type())
	}
	if !is[*types.Struct](pointee(v.Type())) || to.place != nil {
		return false
	}
	named := symbol.Named(v.Type())
	return named != nil && named.Obj().Pkg() == s.pass.Pkg || !to.parsed
}

// update reads target++ or target += by.
func (s *scanner) update(target ast.Expr, by value) {
	v := symbol.Var(s.info, target)
	if v == nil {
		s.store(target)
		return
	}
	s.noteAssignment(v, false)
	// if s.File != nil { n++ } makes n a count of such fields.
	if s.branch != nil && s.loop == nil {
		by = by.and(value{reads: s.branch.subject()})
	}
	s.values[v] = s.eval(target).and(by)
}

func (s *scanner) noteAssignment(v *types.Var, declares bool) {
	s.assigned = append(s.assigned, assignment{v, declares})
	if s.branch != nil && !declares && len(s.branch.sets) < maxReads {
		s.branch.sets = append(s.branch.sets, v)
	}
	for l := s.loop; l != nil && !declaredIn(v, l.body); l = l.outer {
		l.carried[v] = true
	}
}

// store reads an assignment to a field or an item, and returns the field.
func (s *scanner) store(target ast.Expr) *place {
	stored := s.quote(target)
	if _, isItem := ast.Unparen(target).(*ast.IndexExpr); isItem || len(stored.reads) != 1 {
		return nil
	}
	s.use(stored.reads[0].place, written)
	return stored.reads[0].place
}
