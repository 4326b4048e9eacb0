package swallowederr

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// An entry is a log call taken apart, whichever library it goes to.
type entry struct {
	err ast.Expr

	// The text is a message, or a format with its operands.
	text     ast.Expr
	isFormat bool
	operands []ast.Expr

	pairs []pair
}

type pair struct{ key, value ast.Expr }

// parseEntry fails for a call that cannot be taken apart without loss. With
// keepsLogger set, it leaves alone the pairs that the receiver adds.
func (c *checker) parseEntry(call *ast.CallExpr, keepsLogger bool) (*entry, bool) {
	fn, e := symbol.Callee(c.info, call), new(entry)
	if _, isLogger := c.logLevel(call); !isLogger || fn == nil || call.Ellipsis.IsValid() {
		return nil, false
	}
	if !keepsLogger && !c.parseChain(e, receiverOf(c.info, call)) || !c.parseArguments(e, fn, call.Args) {
		return nil, false
	}
	c.findError(e)
	c.unfoldText(e)
	return e, e.err != nil && e.text != nil
}

// parseArguments goes by the shape of the signature, which the libraries share.
func (c *checker) parseArguments(e *entry, fn *types.Func, args []ast.Expr) bool {
	signature := fn.Signature()
	if len(args) < signature.Params().Len()-1 || slices.ContainsFunc(args, c.isTuple) {
		return false
	}
	for i := range signature.Params().Len() {
		parameter := signature.Params().At(i).Type()
		switch {
		case signature.Variadic() && i == signature.Params().Len()-1:
			return c.parseRest(e, fn, args[i:])
		case symbol.IsError(parameter):
			e.err = c.errorIn(args[i])
		case isString(parameter) && e.text == nil:
			e.text = args[i]
		case !isLoggingPackage(fn) && !symbol.IsType(parameter, contextType):
			return false // the known libraries' other parameters are levels and call depths
		}
	}
	return true
}

func (c *checker) isTuple(expr ast.Expr) bool {
	_, ok := c.info.TypeOf(expr).(*types.Tuple)
	return ok
}

func (c *checker) parseRest(e *entry, fn *types.Func, rest []ast.Expr) bool {
	switch {
	case strings.HasSuffix(fn.Name(), "f"):
		e.isFormat, e.operands = true, rest
		return true
	case libraryOf(fn) == kitLibrary:
		return c.parsePairs(e, rest)
	case e.text != nil:
		// A configured logger may take a format without saying so in its name.
		text, known := constantString(c.info, e.text)
		return (isLoggingPackage(fn) || known && !strings.Contains(text, "%")) && c.parsePairs(e, rest)
	}
	return c.parsePrint(e, rest)
}

// parsePrint matches the usual operands of a call in the style of fmt.Print:
//
//	"text: ", err
//	"text: " + err.Error()
//	fmt.Sprintf("text: %v", err)
func (c *checker) parsePrint(e *entry, args []ast.Expr) bool {
	if len(args) == 1 {
		if sum, ok := ast.Unparen(args[0]).(*ast.BinaryExpr); ok && sum.Op == token.ADD && c.errorIn(sum.Y) != nil {
			args = []ast.Expr{sum.X, sum.Y}
		} else if call := asCall(args[0]); symbol.IsCall(c.info, args[0], "fmt.Sprintf", "fmt.Errorf") && !call.Ellipsis.IsValid() {
			e.text, e.isFormat, e.operands = call.Args[0], true, call.Args[1:]
			return true
		}
	}
	if len(args) == 0 || len(args) > 2 || !isString(c.info.TypeOf(args[0])) || c.errorIn(args[0]) != nil {
		return false
	}
	e.text = args[0]
	if len(args) == 2 {
		if e.err != nil {
			return false
		}
		e.err = c.errorIn(args[1])
	}
	return e.err != nil || len(e.pairs) > 0 && len(args) == 1
}

// parsePairs reads "key", value and fields such as zap.String("key", value).
func (c *checker) parsePairs(e *entry, args []ast.Expr) bool {
	for len(args) > 0 {
		if len(args) > 1 && isString(c.info.TypeOf(args[0])) {
			e.pairs, args = append(e.pairs, pair{args[0], args[1]}), args[2:]
		} else if field := asCall(args[0]); field != nil && libraryOf(named(c.info, field.Fun)) != noLibrary && c.parseField(e, field) {
			args = args[1:]
		} else {
			return false
		}
	}
	return true
}

// parseField reads a call that adds the error, or one key with its value.
func (c *checker) parseField(e *entry, field *ast.CallExpr) bool {
	switch {
	case len(field.Args) == 1 && isError(c.info.TypeOf(field.Args[0])) && e.err == nil:
		e.err = field.Args[0]
	case len(field.Args) == 2 && isString(c.info.TypeOf(field.Args[0])) && !field.Ellipsis.IsValid() && !c.info.Types[field.Args[1]].IsNil():
		e.pairs = append(e.pairs, pair{field.Args[0], field.Args[1]})
	default:
		return false
	}
	return true
}

// parseChain reads the calls before the last in logger.With(...).Error(...).
func (c *checker) parseChain(e *entry, receiver ast.Expr) bool {
	if v := symbol.Var(c.info, receiver); v != nil && isEventType(v.Type()) {
		return false // other statements may have added to it
	}
	call := asCall(receiver)
	if call == nil || libraryOf(named(c.info, call.Fun)) == noLibrary {
		return true
	}
	fn, args, earlier := named(c.info, call.Fun), call.Args, receiverOf(c.info, call)
	if libraryOf(fn) == kitLibrary && len(args) > 0 { // log.With(logger, ...)
		earlier, args = args[0], args[1:]
	}
	if call.Ellipsis.IsValid() || !c.parseChain(e, earlier) {
		return false
	}
	switch fn.Name() {
	case "With", "WithValues", "WithPrefix", "WithSuffix":
		return c.parsePairs(e, args)
	case "WithFields":
		return c.parseFieldMap(e, args[0])
	case "V", "WithName", "Named", "WithContext", "FromContext", "FromContextOrDiscard", "Ctx", "WithCallDepth", "WithLevel":
		return true
	}
	return len(args) == 0 || c.parseField(e, call)
}

func isEventType(t types.Type) bool { return symbol.IsType(t, "github.com/rs/zerolog.Event") }

// parseFieldMap reads logrus.Fields{"key": value}.
func (c *checker) parseFieldMap(e *entry, fields ast.Expr) bool {
	literal, ok := ast.Unparen(fields).(*ast.CompositeLit)
	if !ok {
		return false
	}
	for _, element := range literal.Elts {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return false
		}
		e.pairs = append(e.pairs, pair{field.Key, field.Value})
	}
	return true
}

// findError takes the error, and go-kit's message, from among the pairs and operands.
func (c *checker) findError(e *entry) {
	e.pairs = slices.DeleteFunc(e.pairs, func(p pair) bool {
		key, _ := constantString(c.info, p.key)
		switch {
		case e.err == nil && c.errorIn(p.value) != nil:
			e.err = c.errorIn(p.value)
		case e.text == nil && key == "msg" && isString(c.info.TypeOf(p.value)):
			e.text = p.value
		default:
			return false
		}
		return true
	})
	for _, operand := range slices.Backward(e.operands) {
		if e.err == nil {
			e.err = c.errorIn(operand)
		}
	}
}

// unfoldText turns a message that fmt.Sprintf makes into a format, so that a fix
// does not format twice.
func (c *checker) unfoldText(e *entry) {
	call := asCall(e.text)
	if e.isFormat || !symbol.IsCall(c.info, e.text, "fmt.Sprintf") || call.Ellipsis.IsValid() {
		return
	}
	format, known := constantString(c.info, call.Args[0])
	twoErrors := e.err != nil && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return c.errorIn(arg) != nil })
	if known && !strings.Contains(format, "%[") && !twoErrors {
		e.text, e.isFormat, e.operands = call.Args[0], true, call.Args[1:]
		c.findError(e)
	}
}

// errorIn returns err for both err and err.Error(), and otherwise nil.
func (c *checker) errorIn(expr ast.Expr) ast.Expr {
	if isError(c.info.TypeOf(expr)) {
		return expr
	}
	if call := asCall(expr); call != nil && len(call.Args) == 0 {
		if receiver := receiverOf(c.info, call); receiver != nil && named(c.info, call.Fun).Name() == "Error" && isError(c.info.TypeOf(receiver)) {
			return receiver
		}
	}
	return nil
}

func isString(t types.Type) bool {
	return t != nil && types.Identical(types.Default(t), types.Typ[types.String])
}
