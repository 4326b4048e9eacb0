package authzdecision

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// uses knows where the variables of one declaration are used for more than a log.
type uses struct {
	info   *types.Info
	values *flow.Values

	decl  inspector.Cursor
	reads map[*types.Var][]token.Pos
}

// heeded reports whether the result that a call assigns to target can change
// what the program does.
func (u *uses) heeded(target ast.Expr, call inspector.Cursor) bool {
	variable := symbol.Var(u.info, target)
	switch {
	case symbol.IsBlank(target):
		return false
	case variable == nil || variable.Kind() == types.ResultVar || variable.Kind() == types.PackageVar:
		return true
	}
	u.readAround(call)
	reads := u.reads[variable]
	end, ok := u.overwrite(variable, call)
	if !ok {
		return len(reads) > 0
	}
	next, _ := slices.BinarySearch(reads, call.Node().End())
	return next < len(reads) && reads[next] < end
}

// overwrite returns the end of the next assignment to a variable, if that is in
// a block around the call and so cannot be bypassed by a branch.
func (u *uses) overwrite(variable *types.Var, call inspector.Cursor) (token.Pos, bool) {
	bindings := u.values.All(variable, call)
	next := sort.Search(len(bindings), func(i int) bool { return bindings[i].Name.Node().Pos() > call.Node().End() })
	if next == len(bindings) {
		return token.NoPos, false
	}
	assignment := bindings[next].Name.Parent()
	return assignment.Node().End(), assignment.ParentEdgeKind() == edge.BlockStmt_List && assignment.Parent().Contains(call)
}

func (u *uses) readAround(c inspector.Cursor) {
	if u.decl.Valid() && u.decl.Inspector() == c.Inspector() && u.decl.Contains(c) {
		return
	}
	u.decl, u.reads = flow.TopLevel(c), map[*types.Var][]token.Pos{}
	for use := range u.decl.Preorder((*ast.Ident)(nil)) {
		if variable, ok := u.info.Uses[use.Node().(*ast.Ident)].(*types.Var); ok && !isIdle(u.info, use) {
			u.reads[variable] = append(u.reads[variable], use.Node().Pos())
		}
	}
}

// isIdle matches the x of
//
//	x = f()
//	_ = x
//	log.Info("checked", "decision", x.String())
//	fmt.Errorf("got %v: %w", x, err)
//	if x != nil { log.Error(x, "check failed") }
func isIdle(info *types.Info, use inspector.Cursor) bool {
	if target, ok := flow.Receiving(use, 0); ok && symbol.IsBlank(target) || use.ParentEdgeKind() == edge.AssignStmt_Lhs {
		return true
	}
	t := info.TypeOf(use.Node().(ast.Expr))
	for c := use; ; c = c.Parent() {
		switch node := c.Node().(type) {
		case *ast.CallExpr:
			if symbol.IsType(t, decisionType) && symbol.BuildsPlainError(info, node) && len(symbol.ErrorsInside(info, c)) > 0 {
				return true
			}
		case *ast.IfStmt:
			return symbol.ImplementsError(t) && node.Else == nil &&
				!slices.ContainsFunc(node.Body.List, func(stmt ast.Stmt) bool { return !isLog(info, stmt) })
		case ast.Stmt:
			return isLog(info, node)
		case ast.Decl:
			return false
		}
	}
}

// isLog matches a call to a logger that lets the program go on.
func isLog(info *types.Info, stmt ast.Stmt) bool {
	expr, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := expr.X.(*ast.CallExpr)
	if !ok || flow.EndsProgram(info, call) {
		return false
	}
	fn := symbol.Callee(info, call)
	return fn != nil && fn.Signature().Variadic() && slices.ContainsFunc([]string{"Debug", "Info", "Warn", "Error", "Print", "Log"},
		func(level string) bool { return strings.HasPrefix(fn.Name(), level) })
}
