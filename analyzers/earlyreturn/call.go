package earlyreturn

import (
	"go/ast"
	"go/constant"
	"go/types"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// An outcome says whether an error, or a list of them, is a failure.
type outcome int

const (
	success   outcome = iota // nil or empty
	undecided                // as a check has found
	failure
)

// A wrapping is what matters about how an error was built.
type wrapping struct {
	sentinel bool   // callers compare it
	internal bool   // it says that the program is at fault
	status   string // the constructor that gave it a response code
}

func (w wrapping) and(inner wrapping) wrapping {
	if w.status == "" {
		w.status = inner.status
	}
	return wrapping{w.sentinel || inner.sentinel, w.internal || inner.internal, w.status}
}

func (s *scanner) evalCall(call *ast.CallExpr) value {
	if s.info.Types[call.Fun].IsType() && len(call.Args) == 1 {
		return s.eval(call.Args[0])
	}
	callee := typeutil.Callee(s.info, call)
	switch {
	case isBuiltin(callee):
		return s.evalBuiltin(callee.Name(), call)
	case isPlumbing(s.info.TypeOf(call)):
		s.quote(s.operands(call)...)
		return value{}
	case symbol.PackagePath(callee) == "fmt" && !isFailureType(s.info.TypeOf(call)):
		return s.quote(call.Args...)
	case s.buildsError(callee, call):
		return s.evalConstructor(callee, call)
	}
	return s.evalInvocation(callee, call)
}

func isBuiltin(object types.Object) bool {
	_, ok := object.(*types.Builtin)
	return ok
}

// receiver returns x in x.Method(), or nil.
func (c *checker) receiver(call *ast.CallExpr) *ast.SelectorExpr {
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if selection := c.info.Selections[selector]; selection == nil || selection.Kind() != types.MethodVal {
		return nil
	}
	return selector
}

// operands returns the receiver, if there is one, and the arguments.
func (c *checker) operands(call *ast.CallExpr) []ast.Expr {
	if selector := c.receiver(call); selector != nil {
		return append([]ast.Expr{selector.X}, call.Args...)
	}
	return call.Args
}

func (s *scanner) evalBuiltin(name string, call *ast.CallExpr) value {
	switch {
	case len(call.Args) == 0:
		return value{}
	case name == "len" || name == "cap":
		return s.eval(call.Args[0]).outline()
	case name == "append" && isErrorList(s.info.TypeOf(call)):
		return s.evalError(call.Args)
	case name == "make":
		s.test(s.evalAll(call.Args[1:]...))
		return value{}
	}
	return s.evalAll(call.Args...)
}

// buildsError reports whether a call makes, wraps or combines errors, as
// opposed to finding out whether there is one.
func (s *scanner) buildsError(callee types.Object, call *ast.CallExpr) bool {
	if callee == nil || !isFailureType(s.info.TypeOf(call)) {
		return false
	}
	if isListed(s.options.Aggregators, callee) {
		return true
	}
	if selector := s.receiver(call); selector != nil && isFailureType(s.info.TypeOf(selector.X)) {
		return !namesCheck(callee.Name()) // errs.ToAggregate(), err.ViaField("spec")
	}
	if summary := s.summarize(callee); summary != nil {
		return summary.outcome == failure || s.takesError(call) && !s.isCheck(callee, call)
	}
	if v, ok := callee.(*types.Var); ok && v.Kind() != types.PackageVar {
		return s.values[v].outcome == failure
	}
	if namesCheck(callee.Name()) && !namesConstructor(callee.Name()) && !strings.HasPrefix(callee.Name(), "New") {
		return false
	}
	if isErrorPackage(symbol.PackagePath(callee)) || s.takesError(call) {
		return true
	}
	return namesConstructor(callee.Name()) && len(call.Args) > 0 || !inCheckPackage(callee) && s.takesMessage(call)
}

// takesMessage matches reject("no such kind"), and Missing("kind") if that
// returns an error type of its own.
func (s *scanner) takesMessage(call *ast.CallExpr) bool {
	if len(call.Args) == 0 || s.receiver(call) != nil {
		return false
	}
	text := s.info.Types[call.Args[0]].Value
	return text != nil && text.Kind() == constant.String && (strings.Contains(constant.StringVal(text), " ") || !symbol.IsError(s.info.TypeOf(call)))
}

// inCheckPackage matches validate.Name and validation.IsPort.
func inCheckPackage(callee types.Object) bool {
	return callee != nil && callee.Pkg() != nil && namesCheck(callee.Pkg().Name())
}

func (s *scanner) takesError(call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isFailureType(s.info.TypeOf(arg)) })
}

func isErrorPackage(importPath string) bool {
	name := path.Base(importPath)
	return importPath == fieldPath || strings.Contains(name, "err")
}

func (s *scanner) evalConstructor(callee types.Object, call *ast.CallExpr) value {
	result := s.evalError(s.operands(call))
	name := symbol.Name(callee)
	var own wrapping
	if summary := s.summarize(callee); summary != nil {
		own = summary.wrapping
	}
	if isStatusType(s.info.TypeOf(call)) || symbol.PackagePath(callee) == admissionPath {
		own.status = types.ExprString(call.Fun)
	}
	own.internal = own.internal || words.Has(callee.Name(), "internal", "unavailable", "timeout")
	// These never pass on a nil as a nil.
	if own.status != "" || name == "fmt.Errorf" || !s.takesError(call) && s.receiver(call) == nil {
		result.outcome = failure
	}
	result.wrapping = own.and(result.wrapping)
	return result
}

// evalError evaluates the makings of an error: other errors, and things to say.
func (s *scanner) evalError(operands []ast.Expr) value {
	var result value
	wraps := false
	for _, operand := range operands {
		if pair, ok := operand.(*ast.KeyValueExpr); ok {
			operand = pair.Value
		}
		if !isFailureType(s.info.TypeOf(operand)) {
			if quoted := s.quote(operand); result.origin == nil && quoted.outcome != success {
				result.origin = quoted.origin
			}
			continue
		}
		inner := s.eval(operand)
		outcome, wrapping := max(result.outcome, inner.outcome), result.wrapping.and(inner.wrapping)
		result, wraps = result.and(inner), true
		result.outcome, result.wrapping = outcome, wrapping
	}
	if !wraps {
		result.outcome = failure
	}
	return result
}

// evalInvocation evaluates a call that computes or checks something.
func (s *scanner) evalInvocation(callee types.Object, call *ast.CallExpr) value {
	operands, result := s.evalOperands(call)
	fn, _ := callee.(*types.Func)
	summary := s.summarize(callee)
	if s.receiver(call) != nil && fn != nil {
		if step, ok := s.getterStep(fn, call); ok && summary == nil {
			return s.part(operands[0], step, s.info.TypeOf(call))
		}
		if strings.HasPrefix(fn.Name(), "DeepCopy") && len(operands) == 1 {
			s.use(operands[0].place, entered)
			return operands[0]
		}
	}

	from := &origin{callee: callee, delegated: s.canFail(call) && s.isCheck(callee, call)}
	if !from.delegated && s.canFail(call) {
		from.writes = s.filledIn(call, operands)
	}
	if summary != nil {
		result.reads, result.wrapping.status = s.apply(summary, operands, from), summary.wrapping.status
		if from.delegated && len(result.reads) == 0 {
			result.reads = concernsOf(callee, operands)
		}
	}
	s.test(result)
	if s.quoting == 0 && s.receiver(call) != nil && summary == nil {
		s.use(operands[0].place, entered)
	}
	result.gated = result.gated || callee != nil && namesFeatureGate(callee.Name()) && symbol.IsBasic(s.info.TypeOf(call), types.IsBoolean)
	if s.takesError(call) && !s.canFail(call) {
		return result // IsNotFound(err) is about where err came from
	}
	result.origin, result.parsed = from, s.parsesText(call)
	if s.canFail(call) {
		result.outcome = undecided
		from.blameless = s.isBlameless(callee, call) || summary == nil && s.asksService(fn, call, operands)
		s.noteCall(result)
	}
	return result
}

// concernsOf stands in for the reads of a check that reads nothing yet. Of a
// struct, it is about a part that no other check is.
func concernsOf(callee types.Object, operands []value) []read {
	var reads []read
	for _, operand := range operands {
		if p := operand.place; p != nil && is[*types.Struct](pointee(p.typ)) {
			operand = valueAt(p.child("."+callee.Name()+"()", nil))
		}
		reads = union(reads, operand.reads)
	}
	return reads
}

// asksService matches health.Check(ctx, host), unless health is one of a list
// of checks.
func (c *checker) asksService(fn *types.Func, call *ast.CallExpr, operands []value) bool {
	if fn == nil || words.Has(fn.Name(), "validate") || !c.takesContext(call) || !symbol.IsError(c.info.TypeOf(call)) {
		return false
	}
	return c.receiver(call) != nil && operands[0].place != nil && !operands[0].place.inItem()
}

func (c *checker) takesContext(call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return symbol.IsType(c.info.TypeOf(arg), "context.Context") })
}

// parsesText matches url.Parse(link) and strings.Split(host, "."), but not the
// splitting of a list such as "a,b,c".
func (c *checker) parsesText(call *ast.CallExpr) bool {
	if len(call.Args) == 0 || !isText(c.info.TypeOf(call.Args[0])) || symbol.IsCall(c.info, call, "strings.Fields", "strings.FieldsSeq", "strings.Lines") {
		return false
	}
	return !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		separator := c.info.Types[arg].Value
		return separator != nil && separator.Kind() == constant.String && strings.ContainsAny(constant.StringVal(separator), ",; \n")
	})
}

// evalOperands returns the values of the receiver and the arguments, and what
// the call depends on if nothing is known about the callee.
func (s *scanner) evalOperands(call *ast.CallExpr) (operands []value, all value) {
	if selector := s.receiver(call); selector != nil {
		operands = append(operands, s.evalOperand(selector, s.info.Selections[selector]))
	} else {
		all = s.eval(call.Fun)
		s.use(all.place, entered)
	}
	for _, arg := range call.Args {
		operands = append(operands, s.eval(arg))
	}
	all = all.and(value{})
	for _, operand := range operands {
		all = all.and(operand)
	}
	return operands, all
}

// filledIn returns the places that a call may write through pointers:
// json.Unmarshal(data, &s.Parsed), config.Parse(text).
func (s *scanner) filledIn(call *ast.CallExpr, operands []value) []*place {
	var filled []*place
	for i, expr := range s.operands(call) {
		p := operands[i].place
		if p == nil {
			continue
		}
		isReceiver := i == 0 && s.receiver(call) != nil
		if isAddress(ast.Unparen(expr)) || isReceiver || p.root.Kind() == types.LocalVar && is[*types.Pointer](s.info.TypeOf(expr)) {
			filled = append(filled, p)
		}
	}
	return filled
}

func (c *checker) canFail(call *ast.CallExpr) bool {
	signature, ok := underlying(c.info.TypeOf(call.Fun)).(*types.Signature)
	return ok && len(failureSlots(signature)) > 0
}

// isCheck reports whether a call is there to find fault with its operands.
func (c *checker) isCheck(callee types.Object, call *ast.CallExpr) bool {
	signature, ok := underlying(c.info.TypeOf(call.Fun)).(*types.Signature)
	if !ok {
		return false
	}
	if callee != nil && (namesCheck(callee.Name()) || c.isValidator(callee, signature)) {
		return true
	}
	if signature.Results().Len() != 1 {
		return false
	}
	if summary := c.summarize(callee); summary != nil {
		return summary.rejects && !summary.mutates && !summary.fallible
	}
	_, isDeclared := callee.(*types.Func)
	result := signature.Results().At(0).Type()
	return isErrorList(result) || combiningMethod(result) != nil || inCheckPackage(callee) && isFailureType(result) || !isDeclared && !isHook(callee)
}

// isHook reports whether a called value is a hook such as o.connect, and not a
// check from a table such as rule.apply.
func isHook(callee types.Object) bool {
	v, ok := callee.(*types.Var)
	return ok && v.IsField() && !words.Has(v.Name(), "fn", "f", "func", "run", "apply", "test")
}

// isBlameless reports whether a call fails for a reason other than bad input.
func (c *checker) isBlameless(callee types.Object, call *ast.CallExpr) bool {
	if summary := c.summarize(callee); summary != nil {
		if c.isCheck(callee, call) {
			return summary.fallible && !summary.rejects
		}
		return summary.fallible || !summary.rejects || summary.mutates
	}
	if c.isCheck(callee, call) {
		return false
	}
	return callee == nil || c.takesContext(call) || !namesParser(callee.Name()) || doesIO(callee)
}

// doesIO matches functions that are named like parsers but go outside.
func doesIO(callee types.Object) bool {
	return symbol.PackagePath(callee) == "os" || words.Has(callee.Name(), "file", "files", "client", "load", "read", "reader", "context")
}
