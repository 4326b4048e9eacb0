package intwidth

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/apilint/apilint/internal/rule"
)

// fieldNames names fields as Type.Field, or Type.Outer.Field inside a struct
// literal. go/types does not link a field to its struct, so it reads the syntax.
type fieldNames struct {
	pass   *rule.Pass
	owners map[*types.Var]string
}

func (n *fieldNames) of(field *types.Var) string {
	if n.owners == nil {
		n.owners = map[*types.Var]string{}
		for _, file := range n.pass.Files {
			for _, decl := range file.Decls {
				if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
					n.record(decl, "")
				}
			}
		}
	}
	return n.owners[field] + "." + field.Name()
}

func (n *fieldNames) record(root ast.Node, owner string) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.TypeSpec:
			n.record(node.Type, node.Name.Name)
			return false
		case *ast.Field:
			for _, name := range node.Names {
				n.define(name, owner)
			}
			if len(node.Names) > 0 {
				n.record(node.Type, owner+"."+node.Names[0].Name)
				return false
			}
		case *ast.Ident:
			n.define(node, owner) // the name of an embedded type also defines its field
		}
		return true
	})
}

func (n *fieldNames) define(name *ast.Ident, owner string) {
	if field, ok := n.pass.Info.Defs[name].(*types.Var); ok {
		n.owners[field] = owner
	}
}

func nameEnd(field *types.Var) token.Pos { return field.Pos() + token.Pos(len(field.Name())) }
