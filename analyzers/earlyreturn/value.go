package earlyreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// A value is what the scan knows about an expression.
type value struct {
	place  *place // the part of the input that it is, if any
	reads  []read // the parts that it is computed from
	origin *origin
	// gated is set if it comes from a feature gate or a cost budget.
	gated bool
	// parsed is set if it is one text taken apart, as a URL or a domain name is.
	parsed bool
	// outcome says, for an error or a list of them, whether it is a failure.
	outcome outcome
	// wrapping describes the error that it was built as.
	wrapping wrapping
}

// An origin is the call, lookup or assertion that yielded an error or an ok.
type origin struct {
	// blameless is set if its failure is not the input's fault.
	blameless bool
	callee    types.Object
	// delegated is set for the call of another check.
	delegated bool
	// results are the variables that hold something only if it succeeded.
	results []*types.Var
	nonNil  []*place // established if it succeeded
	writes  []*place
}

func valueAt(p *place) value { return value{place: p, reads: []read{{place: p}}} }

// and returns a value that is computed from v and other.
func (v value) and(other value) value {
	merged := value{reads: union(v.reads, other.reads), origin: v.origin, gated: v.gated || other.gated}
	if merged.origin == nil {
		merged.origin = other.origin
	}
	return merged
}

// outline returns the length of v, or whether it is nil.
func (v value) outline() value {
	if v.place != nil {
		v.place, v.reads = nil, []read{{v.place, true}}
	}
	return v
}

// eval returns the value of an expression and records the uses in it.
func (s *scanner) eval(expr ast.Expr) value {
	if expr == nil || s.info.Types[expr].Value != nil {
		return value{}
	}
	switch expr := expr.(type) {
	case *ast.Ident:
		return s.evalIdent(expr)
	case *ast.ParenExpr:
		return s.eval(expr.X)
	case *ast.StarExpr:
		pointer := s.eval(expr.X)
		s.use(pointer.place, entered)
		return pointer
	case *ast.UnaryExpr:
		return s.eval(expr.X)
	case *ast.BinaryExpr:
		return s.evalBinary(expr)
	case *ast.SelectorExpr:
		return s.evalSelector(expr)
	case *ast.IndexExpr:
		return s.evalIndex(expr)
	case *ast.SliceExpr:
		list := s.eval(expr.X)
		s.index(list)
		s.test(s.evalAll(expr.Low, expr.High, expr.Max))
		return list
	case *ast.TypeAssertExpr:
		operand := s.eval(expr.X)
		s.use(operand.place, entered)
		operand.origin = &origin{blameless: true}
		return operand
	case *ast.KeyValueExpr:
		return s.evalAll(expr.Key, expr.Value)
	case *ast.CompositeLit:
		return s.evalComposite(expr)
	case *ast.CallExpr:
		return s.evalCall(expr)
	case *ast.FuncLit:
		return s.evalLiteral(expr)
	}
	return value{}
}

func (s *scanner) evalAll(exprs ...ast.Expr) value {
	var all value
	for _, expr := range exprs {
		all = all.and(s.eval(expr))
	}
	return all
}

func (s *scanner) evalIdent(ident *ast.Ident) value {
	v, ok := s.info.Uses[ident].(*types.Var)
	if !ok || v.IsField() || isPlumbing(v.Type()) {
		return value{}
	}
	s.mentions[v] = append(s.mentions[v], s.at)
	result, bound := s.values[v]
	switch {
	case bound:
	case v.Kind() == types.PackageVar && symbol.ImplementsError(v.Type()):
		result = value{outcome: failure, wrapping: wrapping{sentinel: true}}
	case v.Kind() != types.PackageVar, s.readsGlobals && v.Pkg() == s.pass.Pkg:
		result = valueAt(s.root(v))
	}
	result.gated = result.gated || isGate(v)
	return result
}

// isGate matches the variables and fields that switch checks off as a whole.
func isGate(v types.Object) bool {
	if symbol.IsBasic(v.Type(), types.IsNumeric) {
		return namesBudget(v.Name()) && !v.Exported()
	}
	if named := symbol.Named(v.Type()); named != nil && words.Has(named.Obj().Name(), "gate", "gates", "flags") && namesFeatureGate(named.Obj().Name()) {
		return true
	}
	return namesFeatureGate(v.Name()) && (symbol.IsBasic(v.Type(), types.IsBoolean) || is[*types.Struct](pointee(v.Type())))
}

func (s *scanner) evalBinary(expr *ast.BinaryExpr) value {
	x, y := s.eval(expr.X), s.eval(expr.Y)
	switch {
	case flow.IsNil(s.info, expr.Y):
		x = x.outline()
	case flow.IsNil(s.info, expr.X):
		y = y.outline()
	case expr.Op == token.QUO || expr.Op == token.REM:
		s.test(y)
	}
	return x.and(y)
}

func (s *scanner) evalSelector(expr *ast.SelectorExpr) value {
	selection := s.info.Selections[expr]
	if selection == nil {
		return s.evalIdent(expr.Sel) // pkg.Name
	}
	result := s.evalOperand(expr, selection)
	if selection.Kind() == types.FieldVal {
		result = s.part(result, "."+expr.Sel.Name, selection.Type())
		result.gated = result.gated || isGate(selection.Obj())
	}
	return result
}

// evalOperand returns what a field or method is selected from, embedded fields
// included: x.ObjectMeta for x.Name.
func (s *scanner) evalOperand(expr *ast.SelectorExpr, selection *types.Selection) value {
	result := s.eval(expr.X)
	for _, field := range embeddedFields(selection) {
		result = s.part(result, "."+field.Name(), field.Type())
	}
	return result
}

// embeddedFields returns the fields that a selection passes through unsaid.
func embeddedFields(selection *types.Selection) []*types.Var {
	var fields []*types.Var
	t, indices := selection.Recv(), selection.Index()
	for _, i := range indices[:len(indices)-1] {
		structure, ok := underlying(pointee(t)).(*types.Struct)
		if !ok {
			break
		}
		fields = append(fields, structure.Field(i))
		t = structure.Field(i).Type()
	}
	return fields
}

// part returns a field or an item of a value.
func (s *scanner) part(whole value, step string, t types.Type) value {
	if whole.place == nil {
		return whole
	}
	if isPlumbing(t) {
		return value{}
	}
	s.use(whole.place, entered)
	result := valueAt(whole.place.child(step, t))
	result.gated = whole.gated
	return result
}

func (s *scanner) evalIndex(expr *ast.IndexExpr) value {
	list, key := s.eval(expr.X), s.eval(expr.Index)
	listType := s.info.TypeOf(expr.X)
	if is[*types.Map](listType) {
		item := s.part(list, s.keyStep(expr.Index), s.info.TypeOf(expr))
		if len(key.reads) > 0 && (key.place == nil || list.place == nil || key.place != item.place) {
			item = list.outline().and(key) // known[name] is about name
		}
		item.origin = &origin{}
		return item
	}
	if !s.counters[symbol.Var(s.info, expr.Index)] {
		s.index(list)
		s.test(key)
	}
	if isText(listType) {
		return list.and(key)
	}
	return s.part(list, anyItem, s.info.TypeOf(expr))
}

// index records that a list, and so what it was made from, needs a length.
func (s *scanner) index(list value) {
	for _, r := range list.reads {
		s.use(r.place, indexed)
	}
}

// keyStep tells labels["app"] from labels["tier"].
func (s *scanner) keyStep(key ast.Expr) string {
	if constant := s.info.Types[key].Value; constant != nil {
		return "[" + constant.String() + "]"
	}
	return anyItem
}

func (s *scanner) evalComposite(literal *ast.CompositeLit) value {
	t := s.info.TypeOf(literal)
	switch {
	case isErrorList(t) && len(literal.Elts) == 0:
		return value{}
	case t != nil && (isFailureType(t) || isFailureType(types.NewPointer(t))):
		result := s.evalError(literal.Elts)
		result.outcome = failure
		if isStatusType(types.NewPointer(t)) {
			result.wrapping.status = "status error"
		}
		return result
	}
	return s.evalAll(literal.Elts...)
}

// evalLiteral scans a function literal. Its value reads what its body tests.
func (s *scanner) evalLiteral(literal *ast.FuncLit) value {
	signature, ok := s.info.TypeOf(literal).(*types.Signature)
	if !ok {
		return value{}
	}
	first := len(s.log)
	f := s.function(signature, literal.Body)
	result := value{outcome: f.outcome()}
	for _, u := range s.log[first:min(len(s.log), first+maxUses)] {
		if u.kind == tested && !declaredIn(u.root, literal) {
			result.reads = union(result.reads, []read{{place: u.place}})
		}
	}
	return result
}

func declaredIn(v *types.Var, node ast.Node) bool {
	return v.Kind() != types.PackageVar && node.Pos() <= v.Pos() && v.Pos() < node.End()
}

// A use is one dependence of the code on a place.
type use struct {
	*place
	kind useKind
}

func (s *scanner) root(v *types.Var) *place {
	if s.roots[v] == nil {
		s.roots[v] = &place{root: v, typ: v.Type()}
	}
	return s.roots[v]
}

// use records that the current statement uses p, which may be nil.
func (s *scanner) use(p *place, kind useKind) {
	if p == nil {
		return
	}
	if uses := p.uses[kind]; len(uses) == 0 || uses[len(uses)-1] != s.at {
		p.uses[kind] = append(uses, s.at)
		s.log = append(s.log, use{p, kind})
	}
}

// test records that v decides something, unless it only goes into a message.
func (s *scanner) test(v value) {
	if s.quoting > 0 {
		return
	}
	for _, r := range v.reads {
		s.use(r.place, tested)
		if !r.shallow {
			s.use(r.place, handedOver)
		}
		for p := r.parent; p != nil; p = p.parent {
			s.use(p, testedWithin)
		}
	}
}

// quote evaluates expressions that are only printed or stored.
func (s *scanner) quote(exprs ...ast.Expr) value {
	s.quoting++
	defer func() { s.quoting-- }()
	return s.evalAll(exprs...)
}

// getterStep returns the part of its receiver that a method call stands for:
// GetName() for the field Name, and Get("key") for an entry.
func (s *scanner) getterStep(fn *types.Func, call *ast.CallExpr) (string, bool) {
	results := fn.Signature().Results()
	if results.Len() != 1 || isFailureType(results.At(0).Type()) {
		return "", false
	}
	name, isGetter := strings.CutPrefix(fn.Name(), "Get")
	switch len(call.Args) {
	case 0:
		abstract := types.IsInterface(fn.Signature().Recv().Type()) && !symbol.IsBasic(results.At(0).Type(), types.IsBoolean)
		return "." + name, name != "" && (isGetter || abstract && !slices.Contains([]string{"String", "Len"}, name))
	case 1:
		step := s.keyStep(call.Args[0])
		return step, isGetter && step != anyItem
	}
	return "", false
}
