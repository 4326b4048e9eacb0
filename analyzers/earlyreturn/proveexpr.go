package earlyreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

const setsPath = "k8s.io/apimachinery/pkg/util/sets"

func (p *prover) expressions(exprs ...ast.Expr) {
	for _, expr := range exprs {
		p.expression(expr)
	}
}

func (p *prover) expression(expr ast.Expr) {
	if known := p.info.Types[expr]; expr == nil || known.Value != nil || known.IsType() {
		return
	}
	switch expr := expr.(type) {
	case *ast.Ident:
	case *ast.ParenExpr:
		p.expression(expr.X)
	case *ast.StarExpr:
		p.expression(expr.X)
		p.dereference(expr.X)
	case *ast.UnaryExpr:
		p.require(expr, expr.Op != token.ARROW)
		p.expression(expr.X)
	case *ast.BinaryExpr:
		p.binary(expr)
	case *ast.SelectorExpr:
		p.selector(expr)
	case *ast.IndexExpr:
		p.index(expr)
	case *ast.KeyValueExpr:
		p.expressions(expr.Key, expr.Value)
	case *ast.CompositeLit:
		table, isMap := underlying(p.info.TypeOf(expr)).(*types.Map)
		p.require(expr, !isMap || comparesSafely(table.Key()))
		p.expressions(expr.Elts...)
	case *ast.CallExpr:
		p.call(expr)
	default:
		p.unknown(expr)
	}
}

func (p *prover) dereference(pointer ast.Expr) {
	p.require(pointer, p.isNonNil(pointer))
	p.learn(pointer)
}

func (p *prover) isNonNil(expr ast.Expr) bool {
	o, ok := p.operandOf(expr)
	return ok && p.nonNil[o] || isAddress(ast.Unparen(expr)) || p.isCompiledPattern(expr)
}

// isCompiledPattern matches a variable that is declared in this package as
// regexp.MustCompile(...).
func (p *prover) isCompiledPattern(expr ast.Expr) bool {
	v := symbol.Var(p.info, expr)
	if v == nil || v.Kind() != types.PackageVar || v.Pkg() != p.pass.Pkg || !symbol.IsType(v.Type(), "regexp.Regexp") {
		return false
	}
	file := p.pass.FileAt(v.Pos())
	if file == nil {
		return false
	}
	name, ok := file.Cursor().FindByPos(v.Pos(), v.Pos()+1)
	if !ok {
		return false
	}
	spec, ok := name.Parent().Node().(*ast.ValueSpec)
	return ok && len(spec.Values) == len(spec.Names) && symbol.IsCall(p.info, spec.Values[name.ParentEdgeIndex()], "regexp.MustCompile")
}

// comparesSafely is false for types that may hide a slice in an interface.
func comparesSafely(t types.Type) bool { return is[*types.Basic](t) || is[*types.Pointer](t) }

func (p *prover) binary(expr *ast.BinaryExpr) {
	p.expression(expr.X)
	switch expr.Op {
	case token.LAND, token.LOR:
		p.conditionally(func() {
			p.assume(expr.X, expr.Op == token.LAND)
			p.expression(expr.Y)
		})
		return
	case token.QUO, token.REM, token.SHL, token.SHR:
		p.require(expr, p.info.Types[expr.Y].Value != nil)
	case token.EQL, token.NEQ:
		p.require(expr, comparesSafely(p.info.TypeOf(expr.X)) || flow.IsNil(p.info, expr.Y))
	}
	p.expression(expr.Y)
}

func (p *prover) selector(expr *ast.SelectorExpr) {
	selection := p.info.Selections[expr]
	if selection == nil {
		return // pkg.Name
	}
	p.expression(expr.X)
	p.require(expr, selection.Kind() == types.FieldVal && !passesPointer(selection))
	if selection.Kind() == types.FieldVal && is[*types.Pointer](selection.Recv()) {
		p.dereference(expr.X)
	}
}

// passesPointer reports whether a selection goes through an embedded field that
// may be nil.
func passesPointer(selection *types.Selection) bool {
	return slices.ContainsFunc(embeddedFields(selection), func(field *types.Var) bool { return !is[*types.Struct](field.Type()) })
}

func (p *prover) index(expr *ast.IndexExpr) {
	p.expressions(expr.X, expr.Index)
	if table, ok := underlying(p.info.TypeOf(expr.X)).(*types.Map); ok {
		p.require(expr, comparesSafely(table.Key()))
		return
	}
	list, ok := p.operandOf(expr.X)
	p.require(expr, ok && p.indexes[symbol.Var(p.info, expr.Index)] == list)
}

func (p *prover) call(call *ast.CallExpr) {
	operands := p.operands(call)
	p.expressions(operands...)
	callee := symbol.Callee(p.info, call)
	switch {
	case p.info.Types[call.Fun].IsType():
		// A slice may be too short for the array that it is converted to.
		p.require(call, !is[*types.Array](pointee(p.info.TypeOf(call))))
	case callee == nil:
		if !p.isHarmlessBuiltin(call) {
			p.unknown(call)
		}
	case p.receiver(call) != nil && passesPointer(p.info.Selections[p.receiver(call)]),
		len(operands) != len(operandsOf(callee.Signature())) && !callee.Signature().Variadic(),
		!p.isHarmlessCall(callee, operands):
		p.unknown(call)
	}
}

func (p *prover) isHarmlessBuiltin(call *ast.CallExpr) bool {
	calls := func(name string) bool { return symbol.IsBuiltin(p.info, call, name) }
	switch {
	case calls("append"): // which may write into an array that the caller shares
		v := symbol.Var(p.info, call.Args[0])
		return v != nil && (p.fresh[v] || isErrorList(v.Type()))
	case calls("make"):
		return !slices.ContainsFunc(call.Args[1:], func(size ast.Expr) bool {
			return p.info.Types[size].Value == nil && !symbol.IsBuiltin(p.info, size, "len")
		})
	}
	return calls("len") || calls("cap") || calls("min") || calls("max")
}

func (p *prover) isHarmlessCall(callee *types.Func, operands []ast.Expr) bool {
	if slices.ContainsFunc(operands, func(expr ast.Expr) bool { return is[*types.Signature](p.info.TypeOf(expr)) }) {
		return false
	}
	name, receiver := symbol.Name(callee), callee.Signature().Recv()
	if receiver != nil && !symbol.IsType(receiver.Type(), fieldPath+".Path") {
		t := p.info.TypeOf(operands[0])
		// Only a method of ours with a pointer receiver can be shown to take nil.
		takesNil := callee.Pkg() == p.pass.Pkg && is[*types.Pointer](receiver.Type())
		if (is[*types.Pointer](t) || types.IsInterface(t)) && !takesNil && !p.isNonNil(operands[0]) {
			return false
		}
	}
	switch {
	case callee.Pkg() == p.pass.Pkg:
		return p.isHarmlessFunction(callee, operands)
	case callee.Pkg() == nil: // error.Error
		return true
	case symbol.PackagePath(callee) == setsPath && receiver != nil:
		set, ok := underlying(p.info.TypeOf(operands[0])).(*types.Map)
		return ok && comparesSafely(set.Key()) && (callee.Name() == "Has" || callee.Name() == "Len" || callee.Name() == "Insert" && p.isOwnMap(operands[0]))
	case name == "slices.Contains" || name == setsPath+".New":
		return len(operands) == 0 || symbol.IsBasic(p.info.TypeOf(operands[len(operands)-1]), types.IsOrdered)
	}
	return slices.Contains(freshErrors, name) || slices.ContainsFunc(harmless[symbol.PackagePath(callee)], func(prefix string) bool {
		return strings.HasPrefix(strings.TrimPrefix(name, symbol.PackagePath(callee)+"."), prefix)
	})
}

// harmless lists, by the start of their names, the library functions that
// neither panic nor have effects.
var harmless = map[string][]string{
	"errors":        {"Join"},
	"fmt":           {"Sprint"},
	"net":           {"ParseIP", "ParseCIDR", "SplitHostPort"},
	"net/netip":     {"Parse"},
	"net/url":       {"Parse"},
	"path":          {"IsAbs", "Clean"},
	"path/filepath": {"IsAbs", "Clean"},
	"regexp":        {"Compile", "MatchString", "Regexp.MatchString", "Regexp.String"},
	"strconv":       {"Atoi", "Itoa", "Parse", "Quote"},
	"strings":       {"Contains", "Count", "Cut", "EqualFold", "Fields", "Has", "Index", "Join", "Split", "ToLower", "ToUpper", "Trim"},
	"time":          {"ParseDuration", "Duration.", "Time.IsZero", "Time.Before", "Time.After"},
	"unicode/utf8":  {"RuneCount", "Valid"},

	"github.com/pkg/errors":                   {"Wrap"},
	"k8s.io/apimachinery/pkg/util/validation": {"IsDNS", "IsQualifiedName", "IsValid", "IsInRange"},
	fieldPath:      {"NewPath", "Path.Child", "Path.Index", "Path.Key", "Required", "Invalid", "Forbidden", "NotSupported", "NotFound", "Duplicate", "TooLong", "TooMany", "TypeInvalid"},
	setsPath:       {"NewString"},
	utilErrorsPath: {"NewAggregate"},
}

// A proofKey is a function of this package, and which operands are not nil.
type proofKey struct {
	fn     *types.Func
	nonNil uint64
}

func (p *prover) isHarmlessFunction(fn *types.Func, operands []ast.Expr) bool {
	decl, ok := p.pass.FuncDecl(fn)
	if !ok {
		return false
	}
	key, params := proofKey{fn: fn.Origin()}, operandsOf(fn.Origin().Signature())
	for i, expr := range operands[:min(len(operands), len(params))] {
		isAddressed := i == 0 && fn.Signature().Recv() != nil && is[*types.Struct](p.info.TypeOf(expr))
		if is[*types.Pointer](params[i].Type()) && (isAddressed || p.isNonNil(expr)) {
			key.nonNil |= 1 << i
		}
	}
	if proven, ok := p.proofs[key]; ok {
		return proven
	}
	p.proofs[key] = false // recursion may not end
	proof := p.newProver(decl.Body, decl.Body.Pos())
	for i, param := range params {
		proof.nonNil[operand{variable: param}] = key.nonNil&(1<<i) != 0
	}
	proof.block(decl.Body.List)
	p.proofs[key] = !proof.failed
	return !proof.failed
}
