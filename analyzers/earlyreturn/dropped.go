package earlyreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// maxLedgers bounds the accumulators that are followed through one function.
const maxLedgers = 32

// A load says how many errors that nobody has seen an accumulator may hold.
type load int

const (
	unreached load = iota
	empty
	single
	several
)

// A ledger follows one accumulator through the flow graph of its function.
type ledger struct {
	*scanner
	variable *types.Var
}

// droppedErrors lists the returns that leave collected errors behind.
func (s *scanner) droppedErrors(f *function) []offence {
	accumulators := s.accumulators(f)
	if len(accumulators) == 0 {
		return nil
	}
	graph := flow.Graph(s.info, f.body)
	var offences []offence
	for _, v := range accumulators {
		l := ledger{s, v}
		loads := l.loadsAtReturns(graph)
		for _, e := range f.exits {
			if problem, advice := l.judge(f, e, loads[e.ret]); problem != "" {
				offences = append(offences, offence{kindDropped, f, e.ret, problem, advice})
			}
		}
	}
	return offences
}

// A census is how a function treats the variables that may be accumulators.
type census struct {
	declared                     []*types.Var
	escapes, forwarded, consumed map[*types.Var]bool
}

// accumulators returns the variables of f that hold errors for its result, and
// that no other code can get at.
func (s *scanner) accumulators(f *function) []*types.Var {
	params := slices.AppendSeq(operandsOf(f.signature), f.signature.Results().Variables())
	params = slices.DeleteFunc(params, func(v *types.Var) bool { return len(s.collected[v]) == 0 })
	c := s.takeCensus(f.body)
	found := slices.DeleteFunc(append(params, c.declared...), func(v *types.Var) bool {
		// Errors that are only ever logged are warnings.
		isWarnings := c.consumed[v] && !c.forwarded[v] && v.Kind() != types.ResultVar
		return !holdsErrors(v) || c.escapes[v] || isWarnings
	})
	return found[:min(len(found), maxLedgers)]
}

func (s *scanner) takeCensus(body *ast.BlockStmt) census {
	c := census{escapes: map[*types.Var]bool{}, forwarded: map[*types.Var]bool{}, consumed: map[*types.Var]bool{}}
	var literalEnd token.Pos
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		if literal, ok := node.(*ast.FuncLit); ok {
			literalEnd = max(literalEnd, literal.End())
		}
		ident, ok := node.(*ast.Ident)
		if !ok {
			return true
		}
		switch v := symbol.Var(s.info, ident); {
		case v == nil || len(s.collected[v]) == 0 && !isErrorList(v.Type()):
		case ident.Pos() < literalEnd || isAddress(stack[len(stack)-1]):
			c.escapes[v] = true
		case s.info.Defs[ident] != nil:
			c.declared = append(c.declared, v)
		default:
			toResult, toOther := s.destination(v, stack)
			c.forwarded[v], c.consumed[v] = c.forwarded[v] || toResult, c.consumed[v] || toOther
		}
		return true
	})
	return c
}

func holdsErrors(v *types.Var) bool {
	return isFailureType(v.Type()) || isFailureType(types.NewPointer(v.Type()))
}

func isAddress(node ast.Node) bool {
	unary, ok := node.(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

// destination tells whether a mention of v takes its errors towards the result,
// or somewhere else. Counting them or adding to them does neither.
func (s *scanner) destination(v *types.Var, stack []ast.Node) (toResult, toOther bool) {
	if s.onlyCounts(stack[len(stack)-1]) {
		return false, false
	}
	for _, node := range slices.Backward(stack) {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			return true, false
		case *ast.AssignStmt:
			target := symbol.Var(s.info, node.Lhs[0])
			return target != v && isFailureType(s.info.TypeOf(node.Lhs[0])), target != v
		case ast.Stmt:
			return false, s.accumulatorOf(node) != v
		}
	}
	return false, false
}

// onlyCounts matches len(errs) and errs != nil.
func (c *checker) onlyCounts(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.CallExpr:
		return symbol.IsBuiltin(c.info, node, "len")
	case *ast.BinaryExpr:
		return flow.IsNil(c.info, node.X) || flow.IsNil(c.info, node.Y)
	}
	return false
}

// loadsAtReturns finds the greatest load with which each return is reached.
func (l ledger) loadsAtReturns(graph *cfg.CFG) map[*ast.ReturnStmt]load {
	atReturn := map[*ast.ReturnStmt]load{}
	atEntry := make([]load, len(graph.Blocks))
	atEntry[0] = empty
	if l.variable.Kind() == types.ParamVar {
		atEntry[0] = several
	}
	// A block is visited again only with a greater load, so at most three times.
	for work := []*cfg.Block{graph.Blocks[0]}; len(work) > 0; work = work[1:] {
		block := work[0]
		held := atEntry[block.Index]
		for _, node := range block.Nodes {
			if ret, ok := node.(*ast.ReturnStmt); ok {
				atReturn[ret] = held
			}
			held = l.after(node, held)
		}
		for i, next := range block.Succs {
			if passed := l.along(block, i, held); passed > atEntry[next.Index] {
				atEntry[next.Index] = passed
				work = append(work, next)
			}
		}
	}
	return atReturn
}

// after returns the load once a statement or a condition has run.
func (l ledger) after(node ast.Node, held load) load {
	if l.accumulatorOf(node) == l.variable {
		if held == empty && l.appendsOne(node) {
			return single
		}
		return several
	}
	if assign, ok := node.(*ast.AssignStmt); ok {
		if i := slices.IndexFunc(assign.Lhs, l.isVariable); i >= 0 {
			return l.loadOf(assign.Rhs[min(i, len(assign.Rhs)-1)])
		}
	}
	if spec, ok := node.(*ast.ValueSpec); ok {
		if i := slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return l.isVariable(name) }); i >= 0 {
			if len(spec.Values) == 0 {
				return empty
			}
			return l.loadOf(spec.Values[min(i, len(spec.Values)-1)])
		}
	}
	if held == empty {
		return empty
	}
	if whole, _ := l.usesIn(node); whole {
		return empty
	}
	return held
}

func (l ledger) appendsOne(addition ast.Node) bool {
	assign, ok := addition.(*ast.AssignStmt)
	if !ok || !symbol.IsBuiltin(l.info, assign.Rhs[0], "append") {
		return false
	}
	call := assign.Rhs[0].(*ast.CallExpr)
	return len(call.Args) == 2 && !call.Ellipsis.IsValid()
}

func (l ledger) isVariable(expr ast.Expr) bool { return symbol.Var(l.info, expr) == l.variable }

// loadOf returns what a newly assigned accumulator holds.
func (l ledger) loadOf(expr ast.Expr) load {
	if literal, ok := expr.(*ast.CompositeLit); ok && isErrorList(l.info.TypeOf(literal)) {
		return min(empty+load(len(literal.Elts)), several)
	}
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if ok && l.canFail(call) && (l.isCheck(typeutil.Callee(l.info, call), call) || l.refersTo(call, l.variable)) {
		return several
	}
	return empty
}

// usesIn reports whether node uses all of the errors, and whether the first.
func (l ledger) usesIn(node ast.Node) (whole, first bool) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IndexExpr:
			if l.isVariable(node.X) && l.info.Types[node.Index].Value != nil {
				first = true
				return false
			}
		case *ast.Ident:
			whole = whole || l.info.Uses[node] == l.variable
		}
		return !l.onlyCounts(node)
	})
	return whole, first
}

// along returns the load on the i-th way out of a block.
func (l ledger) along(block *cfg.Block, i int, held load) load {
	if held == empty || len(block.Succs) != 2 || len(block.Nodes) == 0 {
		return held
	}
	cond, ok := block.Nodes[len(block.Nodes)-1].(ast.Expr)
	if !ok {
		return held
	}
	// switch len(errs) { case 0: ... }
	if call, ok := l.tags[cond].(*ast.CallExpr); ok {
		if compared, ok := l.compare(call, token.EQL, cond); ok && i == 0 {
			return l.given(compared, held)
		}
		return held
	}
	for _, fact := range flow.Implied(cond, i == 0) {
		held = l.given(l.comparisonOf(fact), held)
	}
	return held
}

func (l ledger) given(compared comparison, held load) load {
	switch {
	case !l.isVariable(compared.operand):
		return held
	case compared.provesEmpty():
		return empty
	case compared.provesAtMostOne():
		return min(held, single)
	}
	return held
}

// judge describes what a return does wrong, or returns "".
func (l ledger) judge(f *function, e exit, held load) (problem, advice string) {
	whole, first := l.usesIn(e.ret)
	name := l.variable.Name()
	switch {
	case held <= empty || whole || len(e.ret.Results) == 0 && l.variable.Kind() == types.ResultVar:
		return "", ""
	case l.variable.Parent() != nil && !l.variable.Parent().Contains(e.ret.Pos()):
		return "", ""
	case first && held != single:
		return "returns only the first error in " + name, l.remedyFor(f).adviceForAll(l.variable)
	case first || l.wasWeighed(e) || l.returnsCalleeError(f, e) || l.isAlternative(e) || !l.mayHaveCollected(e):
		return "", ""
	case e.outcome == success:
		return "returns without the errors collected in " + name, l.remedyFor(f).adviceForAll(l.variable)
	}
	return "returns without the errors collected in " + name, l.remedyFor(f).adviceForBoth(l.variable)
}

// wasWeighed reports whether the errors are a callee's verdict that the code has
// already looked at, or that the callee's own error has made void.
func (l ledger) wasWeighed(e exit) bool {
	if len(l.collected[l.variable]) > 0 {
		return false
	}
	for p := range e.premises.nearest {
		if p.key.origin != nil && p.key.origin == l.received[l.variable] {
			return true
		}
	}
	mentions := l.mentions[l.variable]
	return len(mentions) > 0 && mentions[0] < e.ret.Pos()
}

// returnsCalleeError matches the error beside the list in (field.ErrorList,
// error), and the error of a callee that could not do its job.
func (l ledger) returnsCalleeError(f *function, e exit) bool {
	if e.outcome == success {
		return false
	}
	last := f.slots[len(f.slots)-1]
	if isErrorList(f.signature.Results().At(last).Type()) {
		return false
	}
	if len(f.slots) > 1 {
		return last >= len(e.ret.Results) || !flow.IsNil(l.info, e.ret.Results[last])
	}
	return e.origin != nil && e.origin.callee != nil && (e.origin.blameless || !e.origin.delegated || len(e.origin.results) > 0)
}

// isAlternative matches a function that needs just one of its tries to pass:
//
//	if err == nil { return nil }
//	errs = append(errs, err)
func (l ledger) isAlternative(e exit) bool {
	additions := l.collected[l.variable]
	next := sort.Search(len(additions), func(i int) bool { return additions[i].stmt.Pos() > e.ret.Pos() })
	for p := range e.premises.nearest {
		if p.operand == nil || !p.provesEmpty() || !isFailureType(l.info.TypeOf(p.operand)) {
			continue
		}
		if e.loop != nil && e.outcome == success && p.operand.Pos() > e.loop.Pos() {
			return true
		}
		v := symbol.Var(l.info, p.operand)
		isOwnCondition := e.branch != nil && p.operand.Pos() >= e.branch.pos
		if v != nil && isOwnCondition && symbol.IsError(v.Type()) && next < len(additions) && l.refersTo(additions[next].stmt, v) {
			return true
		}
	}
	return false
}

// startsFilled reports whether v gets errors other than by additions.
func (s *scanner) startsFilled(v *types.Var) bool {
	return v.Kind() == types.ParamVar || s.received[v] != nil
}

// mayHaveCollected is false if the conditions of a return rule out those of
// every addition.
func (l ledger) mayHaveCollected(e exit) bool {
	additions := l.collected[l.variable]
	if len(additions) == 0 || l.startsFilled(l.variable) || len(additions) > maxWitnesses {
		return true
	}
	for p := range e.premises.nearest {
		// if valid { return nil }, where each addition clears valid
		v := symbol.Var(l.info, p.operand)
		if v != nil && !isFailureType(v.Type()) && !slices.ContainsFunc(additions, func(a collection) bool { return !a.goesWith(v) }) {
			return false
		}
	}
	return slices.ContainsFunc(additions, func(a collection) bool {
		return e.loop != nil || a.stmt.Pos() < e.ret.Pos() && !a.premises.excludes(e.premises) && !cannotDiffer(a, e)
	})
}

// cannotDiffer reports whether an addition is about a change between two objects
// that are equal at the return:
//
//	if old.Kind != spec.Kind { errs = append(errs, immutable) }
//	if reflect.DeepEqual(old, spec) { return nil }
func cannotDiffer(a collection, e exit) bool {
	if a.branch == nil || e.branch == nil || len(e.branch.facts) != 1 || len(e.branch.origins) != 1 {
		return false
	}
	callee, compared := e.branch.origins[0].callee, e.branch.subject()
	if !e.branch.facts[0].Holds || callee == nil || !words.Has(callee.Name(), "equal") || len(compared) != 2 {
		return false
	}
	reads := union(a.branch.subject(), a.branch.context)
	return !slices.ContainsFunc(compared, func(side read) bool {
		return !slices.ContainsFunc(reads, func(r read) bool { return r.within(side.place) })
	})
}
