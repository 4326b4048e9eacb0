package swallowederr

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// exitStatuses are the functions and variables whose value the package passes
// to os.Exit or its like, directly or by way of each other.
type exitStatuses struct {
	*checker
	functions map[ast.Node]bool
	variables map[*types.Var]bool
}

func (c *checker) findExitStatuses() *exitStatuses {
	e := &exitStatuses{checker: c, functions: map[ast.Node]bool{}, variables: map[*types.Var]bool{}}
	for cursor := range c.pass.Preorder((*ast.CallExpr)(nil)) {
		call := cursor.Node().(*ast.CallExpr)
		if callee := named(c.info, call.Fun); callee != nil && len(call.Args) > 0 && words.Has(callee.Name(), "exit") {
			e.add(call.Args[len(call.Args)-1])
		}
	}
	return e
}

// add follows a status back to where it comes from.
func (e *exitStatuses) add(status ast.Expr) {
	if status == nil || e.info.Types[status].Value != nil {
		return
	}
	call := asCall(status)
	switch v, _ := named(e.info, status).(*types.Var); {
	case v != nil:
		e.addVariable(v, status)
	case call != nil && e.info.Types[call.Fun].IsType():
		e.add(call.Args[0])
	case call != nil:
		e.addFunction(e.codeOf(call))
	}
}

func (e *exitStatuses) addVariable(v *types.Var, mention ast.Node) {
	if e.variables[v] || !symbol.IsBasic(v.Type(), types.IsInteger) {
		return
	}
	e.variables[v] = true
	if l := e.indexAt(mention.Pos()).locals[v]; l != nil {
		for _, w := range l.writes {
			e.add(w.value)
		}
	}
}

func (e *exitStatuses) addFunction(function ast.Node) {
	if function == nil || e.functions[function] {
		return
	}
	e.functions[function] = true
	for v := range signatureOf(e.info, function).Results().Variables() {
		e.addVariable(v, function)
	}
	for _, ret := range ownReturns(function) {
		for _, status := range ret.Results {
			e.add(status)
		}
	}
}

// setsExitStatus matches "code = 1" where os.Exit(code) is called somewhere.
func (c *checker) setsExitStatus(target, value ast.Expr) bool {
	if code, _ := constantInt(c.info, value); code == 0 {
		return false
	}
	v, ok := named(c.info, target).(*types.Var)
	return ok && c.exitStatuses().variables[v]
}

// isExitStatus reports whether a result of a function becomes the program's exit
// status. The caller may be in another package, so names count too.
func (c *checker) isExitStatus(function ast.Node, result types.Type) bool {
	if !symbol.IsBasic(result, types.IsInteger) {
		return false
	}
	if t := symbol.Named(result); t != nil && words.Has(t.Obj().Name(), "exit") {
		return true
	}
	if decl, ok := function.(*ast.FuncDecl); ok && decl.Type.Results.NumFields() == 1 && isEntryPoint(decl.Name.Name) {
		return true
	}
	return c.exitStatuses().functions[function]
}

// isEntryPoint matches Run, Execute and realMain, but not RunCount.
func isEntryPoint(name string) bool {
	return words.Ends(name, "main", "run", "execute", "exec", "command", "cmd")
}

// returnsFailure reports whether a function with no error result tells of a
// failure in another way: by an exit status, or by a false on which its callers fail.
func (t *trace) returnsFailure(v *visit, ret *ast.ReturnStmt) bool {
	if hasResult(t.signature, isError) {
		return false
	}
	for i, r := range t.results(ret) {
		role, bound := v.state.roleOf(place{root: r.local})
		zero := bound && role == lowered || r.expr != nil && isZero(t.info, r.expr)
		// In the branch for the error, a status that is worked out is meant to be a failure.
		set := bound && role == raised || r.local == nil && (t.info.Types[r.expr].Value != nil || v.state.phase == reacting)
		if zero && symbol.IsBasic(r.typ, types.IsBoolean) && t.callersFailOnFalse(i) || !zero && set && t.isExitStatus(t.node, r.typ) {
			return true
		}
	}
	return false
}

// callersFailOnFalse reports whether the function is called, and only in this way:
//
//	if !setUp() { os.Exit(1) }
func (f *function) callersFailOnFalse(result int) bool {
	fails, known := f.falseFails[result]
	if !known {
		mentions := f.mentionsOf(f.node)
		fails = len(mentions) > 0 && !slices.ContainsFunc(mentions, func(mention inspector.Cursor) bool {
			return mention.ParentEdgeKind() != edge.CallExpr_Fun || !f.failsOnFalse(mention.Parent(), result)
		})
		f.falseFails[result] = fails
	}
	return fails
}

func (c *checker) failsOnFalse(call inspector.Cursor, result int) bool {
	check := call
	for check.ParentEdgeKind() != edge.BlockStmt_List && check.ParentEdgeKind() != edge.CaseClause_Body && check.ParentEdgeKind() != edge.File_Decls {
		check = check.Parent()
	}
	target, assigned := flow.Receiving(call, result)
	if next, ok := check.NextSibling(); ok && assigned && check == call.Parent() {
		check = next
	}
	statement, ok := check.Node().(*ast.IfStmt)
	if !ok {
		return false
	}
	// Only a true result gets past the body.
	return slices.ContainsFunc(flow.Implied(statement.Cond, false), func(past flow.Fact) bool {
		tested := symbol.Var(c.info, past.Cond)
		return past.Holds && (past.Cond == call.Node() || tested != nil && tested == symbol.Var(c.info, target))
	}) && (c.blockFails(statement.Body) || c.returnsExitStatus(check, statement.Body))
}

// returnsExitStatus reports whether the body of a check ends by returning an exit status other than 0.
func (c *checker) returnsExitStatus(check inspector.Cursor, body *ast.BlockStmt) bool {
	ret := finalReturn(body.List)
	if ret == nil || len(ret.Results) != 1 {
		return false
	}
	code, _ := constantInt(c.info, ret.Results[0])
	return code != 0 && c.isExitStatus(enclosingFunction(check).Node(), c.info.TypeOf(ret.Results[0]))
}
