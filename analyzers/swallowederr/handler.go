package swallowederr

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

// handlers are the central error handlers of a package's module.
type handlers struct {
	pass    *rule.Pass
	symbols []option.Symbol
	ownCode map[ast.Node]bool // the handlers that this package declares, and what they call in it
	// forms is lazy, since it may read files and only a finding needs it.
	forms func() []form
}

// A form is one handler function, with the way to call it:
//
//	name([ctx or logger,] err [, message, keysAndValues...])
type form struct {
	importPath, packageName, name string

	lead       lead
	structured bool // it takes a message and key/value pairs
	callable   bool // its parameters are known, and importing it breaks nothing
}

// A lead is what a handler takes before the error. The best comes first.
type lead int

const (
	leadContext lead = iota
	leadLogger
	leadNothing
)

func newHandlers(pass *rule.Pass, configured []option.Symbol) *handlers {
	h := &handlers{pass: pass, symbols: configured, ownCode: map[ast.Node]bool{}}
	if len(configured) == 0 && (pass.Module.Path == apimachinery || pass.Module.Requires(apimachinery) != "") {
		h.symbols = defaultHandlers
	}
	for _, s := range h.symbols {
		h.addOwnCode(declared(pass.Pkg, s))
	}
	h.forms = sync.OnceValue(h.findForms)
	return h
}

func (h *handlers) exist() bool { return len(h.symbols) > 0 }

// matches reports whether a call goes to a handler.
func (h *handlers) matches(call *ast.CallExpr) bool {
	callee := named(h.pass.Info, call.Fun)
	if callee == nil || !slices.ContainsFunc(h.symbols, func(s option.Symbol) bool { return strings.HasSuffix(string(s), callee.Name()) }) {
		return false
	}
	return slices.Contains(h.symbols, option.Symbol(symbol.Name(callee)))
}

// owns reports whether a declaration is a handler's own code, which cannot hand
// its errors to the handler.
func (h *handlers) owns(decl ast.Node) bool {
	return h.ownCode[decl] || h.pass.Pkg.Path() == utilRuntime
}

func (h *handlers) addOwnCode(fn *types.Func) {
	decl, ok := h.pass.FuncDecl(fn)
	if !ok || h.ownCode[decl] {
		return
	}
	h.ownCode[decl] = true
	for node := range ast.Preorder(decl.Body) {
		if call, ok := node.(*ast.CallExpr); ok {
			h.addOwnCode(symbol.Callee(h.pass.Info, call))
		}
	}
}

// declared returns the function or method of pkg that s names, or nil.
func declared(pkg *types.Package, s option.Symbol) *types.Func {
	names := s.In(pkg.Path())
	if names == nil {
		return nil
	}
	object := pkg.Scope().Lookup(names[0])
	if object != nil && len(names) == 2 {
		object, _, _ = types.LookupFieldOrMethod(object.Type(), true, pkg, names[1])
	}
	fn, _ := object.(*types.Func)
	return fn
}

func (h *handlers) findForms() []form {
	var forms []form
	for _, s := range h.symbols {
		if f, ok := h.formOf(s); ok {
			forms = append(forms, f)
		}
	}
	slices.SortStableFunc(forms, func(a, b form) int { return int(a.lead - b.lead) })
	return forms
}

// formOf fails for a handler that the required version of its package lacks.
func (h *handlers) formOf(s option.Symbol) (form, bool) {
	for _, pkg := range append([]*types.Package{h.pass.Pkg}, h.pass.Pkg.Imports()...) {
		if names := s.In(pkg.Path()); len(names) == 1 && (pkg == h.pass.Pkg || h.pass.Imports(pkg.Path())) {
			object := pkg.Scope().Lookup(names[0])
			if object == nil {
				return form{}, false
			}
			f := formOfType(object.Type())
			f.importPath, f.packageName, f.name = pkg.Path(), pkg.Name(), names[0]
			f.callable = f.callable && (object.Exported() || pkg == h.pass.Pkg)
			return f, true
		}
	}
	if slices.Contains(defaultHandlers, s) {
		return apimachineryForm(h.pass, s)
	}
	// Without its types, all that is known of a handler is its name.
	return form{name: path.Base(string(s)), lead: leadNothing}, true
}

func formOfType(t types.Type) form {
	f := form{lead: leadNothing}
	signature, ok := t.Underlying().(*types.Signature)
	if !ok || signature.Params().Len() == 0 {
		return f
	}
	rest := slices.Collect(signature.Params().Variables())
	switch symbol.TypeName(rest[0].Type()) {
	case contextType:
		f.lead, rest = leadContext, rest[1:]
	case logrLogger:
		f.lead, rest = leadLogger, rest[1:]
	}
	f.structured = len(rest) == 3 && signature.Variadic() && types.Identical(rest[1].Type(), types.Typ[types.String]) &&
		types.Identical(rest[2].Type(), types.NewSlice(types.NewInterfaceType(nil, nil))) && rest[1].Name() != "format"
	f.callable = (len(rest) == 1 || f.structured) && symbol.IsError(rest[0].Type()) && signature.Results().Len() == 0
	return f
}

// best returns the best form whose first argument is in scope.
func (h *handlers) best(in scope) form {
	forms := h.forms()
	if len(forms) == 0 {
		return form{name: path.Base(string(h.symbols[0])), lead: leadNothing}
	}
	return forms[max(0, slices.IndexFunc(forms, func(f form) bool { return f.lead == leadNothing || in.argument(f.lead) != "" }))]
}

// packageNames returns the names under which to import the form's package.
func (f form) packageNames() []string {
	if f.importPath == utilRuntime {
		return []string{"utilruntime", "apiruntime"}
	}
	return []string{f.packageName}
}

// spell names the form as a file would, with its first argument.
func (f form) spell(pass *rule.Pass, file *rule.File, in scope) string {
	name := f.name
	if f.importPath != "" && f.importPath != pass.Pkg.Path() {
		qualifier := f.packageNames()[0]
		for _, spec := range file.Imports {
			if imported := pass.Info.PkgNameOf(spec); imported != nil && imported.Imported().Path() == f.importPath && len(imported.Name()) > 1 {
				qualifier = imported.Name()
			}
		}
		name = qualifier + "." + name
	}
	if first := in.argument(f.lead); first != "" && !strings.ContainsAny(first, "(\n") {
		return name + "(" + first + ", ...)"
	}
	return name
}
