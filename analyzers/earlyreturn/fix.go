package earlyreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rewrite"
	"github.com/apilint/apilint/internal/rule"
)

// A plan is the aggregating rewrite of one function. From the first early
// return on, each return either adds its failure to a list and goes on, or
// stays and returns the list in front of its own result. So the function fails
// exactly when it did, and with the same error first.
type plan struct {
	*scanner
	f      *function
	remedy remedy
	fix    *rewrite.Fix

	start ast.Stmt // the top-level statement that holds the first early return
	exits []exit   // those that can now be reached with a failure collected
	// goesOn marks the returns that become additions.
	goesOn map[*ast.ReturnStmt]bool

	// declared counts the declarations of each name in the function.
	declared map[string]int

	list     string     // the name of the list
	existing *types.Var // the list, if the function had one
	combine  string     // the aggregator as the file spells it
	status   *ast.CallExpr
}

// aggregatingFix returns the rewrite that mends all offences, or nil unless it
// is certain to be right.
func (s *scanner) aggregatingFix(offences []offence) *rewrite.Fix {
	f := s.functions[0]
	if len(f.slots) != 1 || slices.ContainsFunc(offences, func(o offence) bool { return o.in != f || o.kind == kindDropped }) {
		return nil
	}
	p := &plan{scanner: s, f: f, remedy: s.remedyFor(f), goesOn: map[*ast.ReturnStmt]bool{}, declared: map[string]int{}}
	if !p.chooseReturns(offences) || !p.chooseList() {
		return nil
	}
	fix, ok := s.pass.NewFix(f.body.Pos(), "Collect the failures and return them together")
	if p.fix = fix; !ok || !p.prepare() || !p.isHarmless(offences[0].ret) || !p.declareList() {
		return nil
	}
	for _, e := range p.exits {
		if !p.rewrite(e) {
			return nil
		}
	}
	return fix
}

func (p *plan) chooseReturns(offences []offence) bool {
	first, body := offences[0].ret, p.f.body.List
	last, ok := body[len(body)-1].(*ast.ReturnStmt)
	if !ok {
		return false
	}
	p.start = body[slices.IndexFunc(body, func(stmt ast.Stmt) bool { return stmt.End() >= first.End() })]
	from := first.Pos()
	for _, c := range p.f.checks {
		if c.exit.ret.Pos() < first.Pos() || c.exit.ret == last || c.hasAlternative || p.isGuard(p.f, c) {
			continue
		}
		p.goesOn[c.exit.ret] = true
		for l := c.exit.loop; l != nil; l = l.outer {
			from = min(from, l.Pos())
		}
	}
	p.exits = slices.DeleteFunc(slices.Clone(p.f.exits), func(e exit) bool { return e.ret.Pos() < from })
	return !slices.ContainsFunc(offences, func(o offence) bool { return !p.goesOn[o.ret] }) &&
		!slices.ContainsFunc(p.exits, func(e exit) bool { return e.wrapping.sentinel || !p.returnsOnlyFailure(e.ret) })
}

// returnsOnlyFailure reports whether all other results are nil, so that it does
// not matter which return they come from.
func (p *plan) returnsOnlyFailure(ret *ast.ReturnStmt) bool {
	for i, result := range ret.Results {
		if i != p.f.slots[0] && !flow.IsNil(p.info, result) {
			return false
		}
	}
	return len(ret.Results) == p.f.signature.Results().Len()
}

func (p *plan) result(ret *ast.ReturnStmt) ast.Expr { return ret.Results[p.f.slots[0]] }

// chooseList takes the list that the function ends by returning, or a new name.
func (p *plan) chooseList() bool {
	taken := map[string]bool{}
	for node := range ast.Preorder(p.f.body) {
		if ident, ok := node.(*ast.Ident); ok && !isBuiltin(p.info.Uses[ident]) {
			taken[ident.Name] = true
			// The variable of a type switch is a definition without an object.
			if _, defines := p.info.Defs[ident]; defines {
				p.declared[ident.Name]++
			}
		}
	}
	for _, v := range slices.AppendSeq(operandsOf(p.f.signature), p.f.signature.Results().Variables()) {
		taken[v.Name()] = true
		p.declared[v.Name()]++
	}
	qualifier, _, _ := strings.Cut(p.remedy.name, ".")
	taken[qualifier] = true
	for _, builtin := range []string{"append", "len"} {
		if taken[builtin] || p.pass.Pkg.Scope().Lookup(builtin) != nil {
			return false
		}
	}
	if v := symbol.Var(p.info, p.result(p.exits[len(p.exits)-1].ret)); v != nil && p.remedy.method == byAppend {
		p.list, p.existing = v.Name(), v
		return p.declared[v.Name()] == 1 && v.Pos() < p.start.Pos()
	}
	for _, name := range []string{"errs", "allErrs", "failures"} {
		if !taken[name] {
			p.list = name
			return !p.f.collects
		}
	}
	return false
}

// prepare finds the means by which the list becomes the result.
func (p *plan) prepare() bool {
	switch a := p.remedy.aggregator; p.remedy.method {
	case byAppend:
		return isFieldErrorList(p.remedy.result) || is[*types.Slice](p.remedy.result) && symbol.Named(p.remedy.result) == nil && isPlainErrors(p.remedy.result)
	case byStatus:
		return p.prepareStatus()
	case byAggregator:
		if !a.callable || !types.IsInterface(p.remedy.result) {
			return false
		}
		name, ok := p.qualify(a)
		p.combine = name
		return ok
	}
	return false
}

// qualify spells an aggregator in a way that holds throughout the function.
func (p *plan) qualify(a aggregator) (string, bool) {
	name, ok := a.name, true
	if a.path != p.pass.Pkg.Path() {
		name, ok = p.fix.Qualify(p.start.Pos(), a.path, a.name, a.imports...)
	}
	first, _, _ := strings.Cut(name, ".")
	return name, ok && p.declared[first] == 0
}

// prepareStatus accepts a function whose failures differ only in the field
// errors that they end in, such as apierrors.NewInvalid(kind, name, errs).
func (p *plan) prepareStatus() bool {
	last := p.exits[len(p.exits)-1]
	if !symbol.IsError(p.remedy.result) || !flow.IsNil(p.info, p.result(last.ret)) {
		return false
	}
	for _, e := range p.exits[:len(p.exits)-1] {
		call, ok := p.result(e.ret).(*ast.CallExpr)
		if !ok || !p.goesOn[e.ret] || !symbol.IsCall(p.info, call, apiErrorsPath+".NewInvalid", apiErrorsPath+".NewForbidden", admissionPath+".NewForbidden") {
			return false
		}
		cause := p.info.TypeOf(call.Args[len(call.Args)-1])
		if !isFieldErrorList(cause) && !symbol.IsType(cause, fieldPath+".Error") {
			return false
		}
		if p.status == nil {
			p.status = call
		}
		if rule.Code(withoutCause(call)) != rule.Code(withoutCause(p.status)) {
			return false
		}
	}
	return p.status != nil && p.canMoveToEnd(withoutCause(p.status))
}

func withoutCause(call *ast.CallExpr) *ast.CallExpr {
	return &ast.CallExpr{Fun: call.Fun, Args: call.Args[:len(call.Args)-1]}
}

// canMoveToEnd reports whether an expression means the same at the last return.
func (p *plan) canMoveToEnd(expr ast.Expr) bool {
	unstable := p.newProver(p.f.body, token.NoPos).unstable
	outermost := p.pass.Pkg.Scope().Innermost(p.f.body.Lbrace)
	for node := range ast.Preorder(expr) {
		ident, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		object := p.info.Uses[ident]
		if object == nil || object.Parent() == nil || object.Pkg() != p.pass.Pkg {
			continue // a field, a method or a member of another package
		}
		declarations := 0
		if object.Parent() == outermost {
			declarations = 1
		}
		if v, _ := object.(*types.Var); p.declared[ident.Name] != declarations || unstable[v] {
			return false
		}
	}
	return true
}

// cause returns the failure that a return adds to the list.
func (p *plan) cause(ret *ast.ReturnStmt) ast.Expr {
	if call, ok := p.result(ret).(*ast.CallExpr); ok && p.status != nil {
		return call.Args[len(call.Args)-1]
	}
	return p.result(ret)
}

// declareList declares the list above the comments of the starting statement.
func (p *plan) declareList() bool {
	if p.existing != nil {
		return true
	}
	listType, ok := "[]error", true
	if p.status != nil || isFieldErrorList(p.remedy.result) {
		listType, ok = p.fix.Qualify(p.start.Pos(), fieldPath, "ErrorList", "field")
	}
	return ok && p.insertAbove(p.f.body, p.start, "var "+p.list+" "+listType)
}

// insertAbove inserts lines between a statement of a block and the one before.
func (p *plan) insertAbove(block *ast.BlockStmt, stmt ast.Stmt, lines ...string) bool {
	from := block.Lbrace + 1
	if i := slices.Index(block.List, stmt); i > 0 {
		from = block.List[i-1].End()
	}
	gap := p.fix.Source(from, stmt.Pos())
	_, below, ok := strings.Cut(gap, "\n")
	if !ok || strings.Contains(gap, "/*") {
		return false
	}
	at := stmt.Pos() - token.Pos(len(strings.TrimLeft(below, "\r\n")))
	indent := p.fix.Indent(stmt.Pos())
	p.fix.Insert(at, indent+strings.Join(lines, "\n"+indent)+"\n")
	return true
}
