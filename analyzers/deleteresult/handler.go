package deleteresult

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
)

const cachePath = "k8s.io/client-go/tools/cache"

// A role is what a function that an informer gives tombstones to is for.
type role uint8

const (
	roleDelete role = iota
	roleFilter
	// roleIdleFilter has no delete handler behind it, so only a panic does harm.
	roleIdleFilter
)

type handler struct {
	flow.Routine
	role role
}

type handlerFinder struct {
	pass   *rule.Pass
	info   *types.Info
	values *flow.Values

	found     []handler
	opened    map[handler]bool                  // constructors that have been read
	arguments map[*types.Var][]inspector.Cursor // by parameter
	completed map[*types.Var]bool               // handlers whose DeleteFunc has been assigned
}

// findHandlers returns the package's functions that an informer calls on a delete.
func findHandlers(pass *rule.Pass, values *flow.Values) []handler {
	f := &handlerFinder{pass: pass, info: pass.Info, values: values, opened: map[handler]bool{}, completed: map[*types.Var]bool{}}
	for _, file := range pass.AllFiles {
		if file.Generated && !file.ImportsPath(cachePath) {
			continue
		}
		for c := range file.Cursor().Preorder((*ast.FuncDecl)(nil), (*ast.CompositeLit)(nil), (*ast.AssignStmt)(nil)) {
			switch node := c.Node().(type) {
			case *ast.FuncDecl:
				f.inMethod(node)
			case *ast.CompositeLit:
				f.inLiteral(c)
			case *ast.AssignStmt:
				f.inAssignment(c)
			}
		}
	}
	return f.found
}

// inMethod matches the OnDelete of a cache.ResourceEventHandler.
func (f *handlerFinder) inMethod(decl *ast.FuncDecl) {
	if decl.Name.Name != "OnDelete" || decl.Recv == nil {
		return
	}
	routine, ok := f.values.Declared(f.info.Defs[decl.Name])
	if !ok || routine.Signature.Results().Len() > 0 || routine.Signature.Recv() == nil {
		return
	}
	receiver := routine.Signature.Recv().Type()
	if takesObjects(receiver, "OnAdd", 1) && takesObjects(receiver, "OnUpdate", 2) {
		f.add(handler{routine, roleDelete})
	}
}

// takesObjects reports whether t has a method whose first count parameters are of type any.
func takesObjects(t types.Type, name string, count int) bool {
	method := symbol.MethodNamed(t, name)
	if method == nil || method.Signature().Params().Len() < count {
		return false
	}
	params := method.Signature().Params()
	return isAny(params.At(0).Type()) && isAny(params.At(count-1).Type())
}

func isAny(t types.Type) bool {
	iface, ok := types.Unalias(t).(*types.Interface)
	return ok && iface.Empty()
}

// inLiteral matches cache.ResourceEventHandlerFuncs{DeleteFunc: f} and its kin.
func (f *handlerFinder) inLiteral(literal inspector.Cursor) {
	named := symbol.Named(f.info.TypeOf(literal.Node().(ast.Expr)))
	if named == nil || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() != cachePath {
		return
	}
	if value, ok := f.element(literal, "DeleteFunc"); ok && hasDeleteFunc(named) {
		f.addValue(value, roleDelete)
	}
	if value, ok := f.element(literal, "FilterFunc"); ok {
		f.addValue(value, f.filterRole(literal))
	}
}

func hasDeleteFunc(t types.Type) bool {
	return symbol.IsType(t, cachePath+".ResourceEventHandlerFuncs", cachePath+".ResourceEventHandlerDetailedFuncs")
}

func (f *handlerFinder) filterRole(filter inspector.Cursor) role {
	behind, ok := f.element(filter, "Handler")
	if !ok || f.completed[leftmostVar(f.info, behind)] {
		return roleFilter
	}
	behind, _ = f.values.Source(behind)
	if _, isAddress := behind.Node().(*ast.UnaryExpr); isAddress {
		behind = behind.ChildAt(edge.UnaryExpr_X, -1)
	}
	if literal, ok := behind.Node().(*ast.CompositeLit); ok && hasDeleteFunc(f.info.TypeOf(literal)) {
		if value, ok := f.element(behind, "DeleteFunc"); !ok || flow.IsNil(f.info, value.Node().(ast.Expr)) {
			return roleIdleFilter
		}
	}
	return roleFilter
}

// element returns the value that a struct literal, keyed or not, gives a field.
func (f *handlerFinder) element(literal inspector.Cursor, name string) (inspector.Cursor, bool) {
	node := literal.Node().(*ast.CompositeLit)
	fields, ok := symbol.Named(f.info.TypeOf(node)).Underlying().(*types.Struct)
	for i := 0; ok && i < min(len(node.Elts), fields.NumFields()); i++ {
		element := literal.ChildAt(edge.CompositeLit_Elts, i)
		pair, keyed := node.Elts[i].(*ast.KeyValueExpr)
		switch {
		case keyed && types.ExprString(pair.Key) == name:
			return element.ChildAt(edge.KeyValueExpr_Value, -1), true
		case !keyed && fields.Field(i).Name() == name:
			return element, true
		}
	}
	return inspector.Cursor{}, false
}

// inAssignment matches handlers.DeleteFunc = f.
func (f *handlerFinder) inAssignment(assignment inspector.Cursor) {
	node := assignment.Node().(*ast.AssignStmt)
	for i, target := range node.Lhs {
		selector, ok := target.(*ast.SelectorExpr)
		if !ok || len(node.Lhs) != len(node.Rhs) || selector.Sel.Name != "DeleteFunc" && selector.Sel.Name != "FilterFunc" {
			continue
		}
		field := symbol.Var(f.info, selector.Sel)
		if field == nil || field.Pkg().Path() != cachePath {
			continue
		}
		// The DeleteFunc of a FakeCustomStore returns an error.
		signature, ok := field.Type().(*types.Signature)
		switch value := assignment.ChildAt(edge.AssignStmt_Rhs, i); {
		case field.Name() == "FilterFunc":
			f.addValue(value, roleFilter)
		case ok && signature.Results().Len() == 0:
			f.addValue(value, roleDelete)
			if holder := symbol.Var(f.info, selector.X); holder != nil {
				f.completed[holder] = true
			}
		}
	}
}

// addValue adds the functions that a value may be.
func (f *handlerFinder) addValue(value inspector.Cursor, r role) {
	if routine, ok := f.values.Routine(value); ok {
		f.add(handler{routine, r})
		return
	}
	source, _ := f.values.Source(value)
	switch source.Node().(type) {
	case *ast.CallExpr:
		f.addResults(source, r)
	case *ast.Ident:
		f.addArguments(source, r)
	case *ast.SelectorExpr:
		for _, routine := range f.values.Stored(source) {
			f.add(handler{routine, r})
		}
	}
}

// addArguments follows a parameter to the package's callers:
//
//	func watch(informer cache.SharedInformer, onDelete func(any))
func (f *handlerFinder) addArguments(ident inspector.Cursor, r role) {
	param := symbol.Var(f.info, ident.Node().(ast.Expr))
	if param == nil || param.Kind() != types.ParamVar {
		return
	}
	if f.arguments == nil {
		f.indexArguments()
	}
	arguments := f.arguments[param]
	delete(f.arguments, param) // which ends recursion
	for _, argument := range arguments {
		f.addValue(argument, r)
	}
}

func (f *handlerFinder) indexArguments() {
	f.arguments = map[*types.Var][]inspector.Cursor{}
	for call := range f.pass.Preorder((*ast.CallExpr)(nil)) {
		callee, ok := f.values.Called(call)
		if !ok {
			continue
		}
		for i, argument := range flow.CallArgs(call) {
			if params := callee.Signature.Params(); i < params.Len() {
				f.arguments[params.At(i)] = append(f.arguments[params.At(i)], argument)
			}
		}
	}
}

// addResults follows a call into the package, as in FilterFunc: named("web").
func (f *handlerFinder) addResults(call inspector.Cursor, r role) {
	constructor, ok := f.values.Called(call)
	if !ok || f.opened[handler{constructor, r}] {
		return
	}
	f.opened[handler{constructor, r}] = true
	for ret := range flow.OwnReturns(constructor.Cursor) {
		if result, ok := ret.FirstChild(); ok {
			f.addValue(result, r)
		}
	}
}

func (f *handlerFinder) add(h handler) {
	if params := h.Signature.Params(); params.Len() == 1 && types.IsInterface(params.At(0).Type()) {
		f.found = append(f.found, h)
	}
}
