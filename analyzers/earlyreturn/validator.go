package earlyreturn

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
	"github.com/apilint/apilint/option"
)

// A validator is a function that should report every problem of its input.
type validator struct {
	signature *types.Signature
	body      *ast.BlockStmt
}

// validators yields the outermost validators. A literal in one is part of it.
func (c *checker) validators() iter.Seq[validator] {
	return func(yield func(validator) bool) {
		var covered token.Pos
		for cursor := range c.pass.Preorder((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
			if cursor.Node().Pos() < covered {
				continue
			}
			v, name := c.functionAt(cursor)
			if v.signature == nil || v.body == nil || !c.isValidator(name, v.signature) {
				continue
			}
			covered = v.body.End()
			if !yield(v) {
				return
			}
		}
	}
}

// functionAt returns a function and the object that names it, if one does.
func (c *checker) functionAt(cursor inspector.Cursor) (validator, types.Object) {
	if decl, ok := cursor.Node().(*ast.FuncDecl); ok {
		fn, ok := c.info.Defs[decl.Name].(*types.Func)
		if !ok {
			return validator{}, nil
		}
		return validator{fn.Signature(), decl.Body}, fn
	}
	literal := cursor.Node().(*ast.FuncLit)
	signature, _ := c.info.TypeOf(literal).(*types.Signature)
	var name types.Object
	// var validateName = func(name string) error {...}
	if spec, ok := cursor.Parent().Node().(*ast.ValueSpec); ok && len(spec.Names) == len(spec.Values) {
		name = c.info.Defs[spec.Names[cursor.ParentEdgeIndex()]]
	}
	return validator{signature, literal.Body}, name
}

func (c *checker) isValidator(name types.Object, signature *types.Signature) bool {
	if returnsErrorList(signature) {
		return true
	}
	if name == nil {
		return false
	}
	// admission.InitializationValidator checks how the program was wired up.
	isNamed := words.Has(name.Name(), "validate") && name.Name() != "ValidateInitialization"
	return (isNamed || isListed(c.options.Validators, name)) && len(failureSlots(signature)) > 0
}

func isListed(symbols []option.Symbol, object types.Object) bool {
	return len(symbols) > 0 && slices.Contains(symbols, option.Symbol(symbol.Name(object)))
}

// returnsErrorList matches field.ErrorList, alone or with an error.
func returnsErrorList(signature *types.Signature) bool {
	found := false
	for result := range signature.Results().Variables() {
		if symbol.IsError(result.Type()) {
			continue
		}
		if !isFieldErrorList(result.Type()) {
			return false
		}
		found = true
	}
	return found
}

// mayOffend rejects the many validators that collect all and return it once.
func (c *checker) mayOffend(body *ast.BlockStmt) bool {
	if len(body.List) == 0 {
		return false
	}
	last := body.List[len(body.List)-1]
	for node := range ast.Preorder(body) {
		if ret, ok := node.(*ast.ReturnStmt); ok && ret != last {
			return true
		}
	}
	return len(body.List) > 1 && c.mayDrop(body, last)
}

// mayDrop reports whether the only return leaves out an accumulator.
func (c *checker) mayDrop(body *ast.BlockStmt, last ast.Stmt) bool {
	ret, ok := last.(*ast.ReturnStmt)
	if !ok {
		return false
	}
	for node := range ast.Preorder(body) {
		if ident, ok := node.(*ast.Ident); ok {
			v, ok := c.info.Defs[ident].(*types.Var)
			if ok && isFailureType(v.Type()) && (len(ret.Results) != 1 || symbol.Var(c.info, ret.Results[0]) != v) {
				return true
			}
		}
	}
	return len(ret.Results) == 1 && symbol.Var(c.info, ret.Results[0]) == nil
}
