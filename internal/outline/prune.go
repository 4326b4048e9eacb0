package outline

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Prune removes from a package's files the declarations that no exported name
// leads to, and the imports that are then unused. packageName gives the name
// of an imported package.
//
// It follows names and not objects, so it may keep too much but never too little.
func Prune(files []*ast.File, packageName func(importPath string) string) {
	p := pruner{declared: map[string][]piece{}, kept: map[ast.Node]bool{}, qualifiers: map[qualifier]bool{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			p.index(file, decl)
		}
	}
	for name := range p.declared {
		if token.IsExported(name) {
			p.reach(name)
		}
	}
	for len(p.queue) > 0 {
		next := p.queue[len(p.queue)-1]
		p.queue = p.queue[:len(p.queue)-1]
		p.keep(next)
	}
	for _, file := range files {
		p.sweep(file, packageName)
	}
}

// A piece is a declaration, or a part of a group that can stand alone.
type piece struct {
	file *ast.File
	node ast.Node
}

// A qualifier is the x of some x.Y in a file.
type qualifier struct {
	file *ast.File
	name string
}

type pruner struct {
	declared   map[string][]piece // not yet reached; a type's methods count as the type
	queue      []piece
	kept       map[ast.Node]bool
	qualifiers map[qualifier]bool
}

func (p *pruner) index(file *ast.File, decl ast.Decl) {
	declare := func(name *ast.Ident, node ast.Node) {
		if name != nil && name.Name != "_" {
			p.declared[name.Name] = append(p.declared[name.Name], piece{file, node})
		}
	}
	if fn, ok := decl.(*ast.FuncDecl); ok {
		declare(ownerOf(fn), fn)
	}
	group, ok := decl.(*ast.GenDecl)
	if !ok {
		return
	}
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			declare(spec.Name, spec)
			// type old = T lets a method of T be declared on old.
			if spec.Assign.IsValid() {
				declare(firstName(spec.Type), spec)
			}
		case *ast.ValueSpec:
			var node ast.Node = spec
			if group.Tok == token.CONST {
				node = group // iota counts the whole group
			} else if spec.Type != nil {
				spec.Values = nil
			}
			for _, name := range spec.Names {
				declare(name, node)
			}
		}
	}
}

// ownerOf returns the name that keeps a function: its own, or its receiver's.
func ownerOf(fn *ast.FuncDecl) *ast.Ident {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return fn.Name
	}
	return firstName(fn.Recv.List[0].Type)
}

func firstName(expr ast.Expr) *ast.Ident {
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok {
			return name
		}
	}
	return nil
}

func (p *pruner) reach(name string) {
	if pieces, ok := p.declared[name]; ok {
		p.queue = append(p.queue, pieces...)
		delete(p.declared, name)
	}
}

func (p *pruner) keep(kept piece) {
	if p.kept[kept.node] {
		return
	}
	p.kept[kept.node] = true
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			p.reach(node.Name)
		case *ast.Field: // its names refer to nothing
			ast.Inspect(node.Type, visit)
			return false
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok {
				p.qualifiers[qualifier{kept.file, x.Name}] = true
			}
			ast.Inspect(node.X, visit)
			return false
		}
		return true
	}
	ast.Inspect(kept.node, visit)
}

func (p *pruner) sweep(file *ast.File, packageName func(string) string) {
	file.Imports = slices.DeleteFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		name := packageName(strings.Trim(spec.Path.Value, "\"`"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		p.kept[spec] = name == "." || p.qualifiers[qualifier{file, name}]
		return !p.kept[spec]
	})
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok == token.CONST {
			return !p.kept[decl]
		}
		group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !p.kept[spec] })
		return len(group.Specs) == 0
	})
}
