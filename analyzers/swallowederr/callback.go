package swallowederr

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/analyzers/internal/words"
)

// isVisitor reports whether a function is a callback for which nil means "go on":
// it is made for, or passed to, something that iterates or polls.
func (c *checker) isVisitor(function inspector.Cursor) bool {
	if isWalkFunc(signatureOf(c.info, function.Node())) {
		return true
	}
	literal, ok := function.Node().(*ast.FuncLit)
	if !ok {
		return slices.ContainsFunc(c.mentionsOf(function.Node()), func(mention inspector.Cursor) bool {
			return mention.ParentEdgeKind() == edge.CallExpr_Args && c.iterates(mention.Parent().Node().(*ast.CallExpr))
		})
	}
	switch parent := function.Parent().Node().(type) {
	case *ast.CallExpr:
		return c.iterates(parent)
	case *ast.ReturnStmt:
		return hasResult(signatureOf(c.info, enclosingFunction(function.Parent()).Node()), func(t types.Type) bool {
			return symbol.Named(t) != nil && isIterating(symbol.Named(t).Obj())
		})
	}
	targets, values := sides(function.Parent().Node())
	if i := slices.Index(values, ast.Expr(literal)); 0 <= i && i < len(targets) {
		l := c.indexAt(literal.Pos()).local(targets[i])
		return l != nil && slices.ContainsFunc(l.passedTo, c.iterates)
	}
	return false
}

// isWalkFunc matches fs.WalkDirFunc and filepath.WalkFunc, however declared.
func isWalkFunc(signature *types.Signature) bool {
	parameters := signature.Params()
	return parameters.Len() == 3 && symbol.IsError(parameters.At(2).Type()) &&
		symbol.IsType(parameters.At(1).Type(), "io/fs.DirEntry", "io/fs.FileInfo")
}

func (c *checker) iterates(call *ast.CallExpr) bool { return isIterating(named(c.info, call.Fun)) }

// isIterating matches a function that takes a visitor, and a visitor's type.
func isIterating(object types.Object) bool {
	return object != nil && (symbol.PackagePath(object) == "k8s.io/apimachinery/pkg/util/wait" ||
		words.Has(object.Name(), "walk", "visit", "visitor", "each", "foreach", "range", "iterate", "traverse", "poll"))
}

// isFilter reports whether a function literal picks out items: with no error at
// hand it returns a value for some, and nil, nil for those that it skips.
func (f *function) isFilter() bool {
	if _, isLiteral := f.node.(*ast.FuncLit); !isLiteral || f.signature.Params().Len() == 0 {
		return false
	}
	var picks, skips bool
	for _, s := range f.steps {
		ret, ok := s.node.(*ast.ReturnStmt)
		if !ok || !f.returnsNil(s, ret) || slices.ContainsFunc(s.facts, func(known fact) bool { return !known.isNil }) {
			continue
		}
		isEmpty := !slices.ContainsFunc(f.results(ret), func(r result) bool {
			if r.expr == nil {
				return r.local != nil && !isError(r.typ) && len(r.local.writes) > 0
			}
			return !isError(r.typ) && !isZero(f.info, r.expr)
		})
		picks, skips = picks || !isEmpty, skips || isEmpty
	}
	return picks && skips
}

// mentionsOf returns the expressions of the package that name a declared function.
func (c *checker) mentionsOf(function ast.Node) []inspector.Cursor {
	decl, ok := function.(*ast.FuncDecl)
	if !ok {
		return nil
	}
	return c.mentions()[c.info.Defs[decl.Name]]
}

func (c *checker) findMentions() map[types.Object][]inspector.Cursor {
	mentions := map[types.Object][]inspector.Cursor{}
	for mention := range c.pass.Preorder((*ast.Ident)(nil)) {
		fn, ok := c.info.Uses[mention.Node().(*ast.Ident)].(*types.Func)
		if !ok || fn.Pkg() != c.pass.Pkg {
			continue
		}
		if mention.ParentEdgeKind() == edge.SelectorExpr_Sel {
			mention = mention.Parent()
		}
		mentions[fn.Origin()] = append(mentions[fn.Origin()], mention)
	}
	return mentions
}
