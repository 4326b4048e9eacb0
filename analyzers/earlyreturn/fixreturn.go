package earlyreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// rewrite edits one return, and reports whether it could.
func (p *plan) rewrite(e exit) bool {
	cause := p.cause(e.ret)
	if p.existing != nil {
		if p.startsWithList(cause) {
			return !p.goesOn[e.ret] || p.continueExisting(e)
		}
		// The errors in the list would come before the one that was returned.
		if slices.ContainsFunc(p.collected[p.existing], func(c collection) bool { return e.loop != nil || c.stmt.Pos() < e.ret.Pos() }) ||
			p.startsFilled(p.existing) || p.refersTo(cause, p.existing) {
			return false
		}
	}
	switch {
	case p.goesOn[e.ret]:
		return p.surelyFails(cause, e) && p.wrap(e.ret, cause, p.list+" = ", "")
	case p.isEmpty(cause):
		return p.returnList(e.ret)
	case p.remedy.method == byAppend:
		return p.wrap(cause, cause, "", "")
	}
	// A nil pointer in an error is not nil, and not every aggregator skips a nil.
	if !p.surelyFails(cause, e) && (!p.remedy.aggregator.skipsNil || !is[*types.Interface](p.info.TypeOf(cause))) {
		return false
	}
	before, after, _ := strings.Cut(p.remedy.aggregator.call(p.combine, "|"), "|")
	return p.wrap(cause, cause, before, after)
}

func (p *plan) isEmpty(expr ast.Expr) bool {
	literal, ok := expr.(*ast.CompositeLit)
	return flow.IsNil(p.info, expr) || ok && len(literal.Elts) == 0 && p.remedy.method == byAppend
}

// wrap replaces outer, which holds cause, by before + append(list, cause) + after.
// It leaves the cause's own text alone.
func (p *plan) wrap(outer ast.Node, cause ast.Expr, before, after string) bool {
	from, to, opening, closing := cause.Pos(), cause.End(), "append("+p.list+", ", ")"
	t := p.info.TypeOf(cause)
	if literal, ok := cause.(*ast.CompositeLit); ok && isErrorList(t) && !slices.ContainsFunc(literal.Elts, needsLiteral) {
		from, to = literal.Lbrace+1, literal.Rbrace
		if first := p.fix.Source(from, from+1); first == "\n" || first == "\r" {
			opening = strings.TrimSuffix(opening, " ")
		}
	} else if isErrorList(t) && p.remedy.method != byAggregator {
		closing = "...)"
	}
	return p.replace(outer.Pos(), from, before+opening) && p.replace(to, outer.End(), closing+after)
}

// needsLiteral matches the elements that cannot stand alone: {...} and 0: err.
func needsLiteral(element ast.Expr) bool {
	literal, isLiteral := element.(*ast.CompositeLit)
	_, isPair := element.(*ast.KeyValueExpr)
	return isPair || isLiteral && literal.Type == nil
}

// replace refuses to delete a comment, or to join lines, which would leave the
// next ones indented wrongly.
func (p *plan) replace(from, to token.Pos, text string) bool {
	if old := p.fix.Source(from, to); strings.Contains(old, "\n") || strings.Contains(old, "/*") {
		return false
	}
	p.fix.Replace(from, to, text)
	return true
}

// returnList makes a success return report what has been collected.
func (p *plan) returnList(ret *ast.ReturnStmt) bool {
	result := p.result(ret)
	if p.remedy.method == byAppend {
		return p.replace(result.Pos(), result.End(), p.list)
	}
	combined := p.remedy.aggregator.call(p.combine, p.list)
	if p.remedy.aggregator.skipsNil {
		return p.replace(result.Pos(), result.End(), combined)
	}
	if p.status != nil {
		cause := p.status.Args[len(p.status.Args)-1]
		combined = p.fix.Source(p.status.Pos(), cause.Pos()) + p.list
		if !isFieldErrorList(p.info.TypeOf(cause)) {
			combined += ".ToAggregate()"
		}
		combined += ")"
	}
	// These make an error even of nothing, if only a nil pointer in an interface.
	failing := p.fix.Source(ret.Pos(), result.Pos()) + combined + p.fix.Source(result.End(), ret.End())
	return slices.Contains(p.f.body.List, ast.Stmt(ret)) && p.start != ret &&
		p.insertAbove(p.f.body, ret, "if len("+p.list+") > 0 {", "\t"+failing, "}")
}

// startsWithList matches errs and append(errs, ...).
func (p *plan) startsWithList(expr ast.Expr) bool {
	if call, ok := expr.(*ast.CallExpr); ok && symbol.IsBuiltin(p.info, call, "append") {
		expr = call.Args[0]
	}
	return symbol.Var(p.info, expr) == p.existing
}

// continueExisting takes the return out of "return append(errs, err)", and out
// of "errs = append(errs, err); return errs".
func (p *plan) continueExisting(e exit) bool {
	if call, ok := p.cause(e.ret).(*ast.CallExpr); ok {
		return p.addsFailure(call, e) && p.replace(e.ret.Pos(), call.Pos(), p.list+" = ") && p.replace(call.End(), e.ret.End(), "")
	}
	additions := p.collected[p.existing]
	earlier := sort.Search(len(additions), func(i int) bool { return additions[i].stmt.End() > e.ret.Pos() })
	if earlier == 0 {
		return false
	}
	addition, ok := additions[earlier-1].stmt.(*ast.AssignStmt)
	if !ok || strings.TrimSpace(p.fix.Source(addition.End(), e.ret.Pos())) != "" {
		return false
	}
	p.fix.Replace(addition.End(), e.ret.End(), "")
	return p.addsFailure(addition.Rhs[0].(*ast.CallExpr), e)
}

func (p *plan) addsFailure(call *ast.CallExpr, e exit) bool {
	return symbol.IsBuiltin(p.info, call, "append") && slices.ContainsFunc(call.Args[1:], func(arg ast.Expr) bool { return p.surelyFails(arg, e) })
}

// surelyFails reports whether an expression of a return is neither nil nor
// empty. If it could be, an input that passed might now go on and fail.
func (p *plan) surelyFails(expr ast.Expr, e exit) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.CompositeLit:
		return !isErrorList(p.info.TypeOf(expr)) || len(expr.Elts) > 0
	case *ast.UnaryExpr:
		return expr.Op == token.AND
	case *ast.Ident:
		return p.isTestedByOwnCheck(symbol.Var(p.info, expr), e)
	case *ast.CallExpr:
		callee := typeutil.Callee(p.info, expr)
		switch name := symbol.Name(callee); {
		case name == "github.com/pkg/errors.Wrap" || name == "github.com/pkg/errors.Wrapf":
			return p.surelyFails(expr.Args[0], e)
		case symbol.PackagePath(callee) == fieldPath:
			return symbol.IsType(p.info.TypeOf(expr), fieldPath+".Error")
		default:
			return slices.Contains(freshErrors, name)
		}
	}
	return false
}

var freshErrors = []string{"errors.New", "fmt.Errorf", "github.com/pkg/errors.New", "github.com/pkg/errors.Errorf"}

// isTestedByOwnCheck matches err in "if err != nil { return err }".
func (p *plan) isTestedByOwnCheck(v *types.Var, e exit) bool {
	if v == nil || e.branch == nil || slices.Contains(e.branch.sets, v) || len(e.branch.sets) == maxReads {
		return false
	}
	for premise := range e.premises.nearest {
		if premise.provesFilled() && symbol.Var(p.info, premise.operand) == v && premise.operand.Pos() >= e.branch.pos {
			// A list that is not nil may still be empty.
			return !isErrorList(v.Type()) || !slices.ContainsFunc(e.branch.facts, func(fact flow.Fact) bool {
				operand, _ := fact.NilTest(p.info)
				return operand != nil
			})
		}
	}
	return false
}
