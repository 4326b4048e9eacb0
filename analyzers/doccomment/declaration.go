package doccomment

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/rule"
)

// A role is the sort of thing that is declared.
type role int

const (
	roleFunc role = iota // methods too, of types and of interfaces
	roleType
	roleConst
	roleVar
	roleField
	roleEmbedded
)

// A declaration is anything that can have a doc comment.
type declaration struct {
	role  role
	names []*ast.Ident // at least one
	owner string       // the receiver, or what a field or interface method is in
	doc   *ast.CommentGroup
	node  ast.Node
	typ   ast.Expr // may be nil

	// groupDoc is set when doc stands above the parentheses of a group of one.
	groupDoc bool

	block *block
	index int // in block.members
}

// A block is declarations that are written as one list.
type block struct {
	file    *rule.File
	members []declaration
	// inner is set for fields and interface methods, which only see each other.
	inner bool
	// function is the one whose body holds the block, if any.
	function *function

	summary *summary // see [block.summarize]
}

// A function is a top-level function whose body has comments.
type function struct {
	decl        *ast.FuncDecl
	identifiers map[string]bool // see [function.uses]
}

func (d *declaration) name() string { return d.names[0].Name }

func (d *declaration) symbol() string {
	if d.owner == "" {
		return d.name()
	}
	return d.owner + "." + d.name()
}

// isValue reports whether d holds data. Comments on such are the loosest.
func (d *declaration) isValue() bool { return d.role != roleFunc && d.role != roleType }

// eachDeclaration visits the declarations of a file that have a doc comment.
func eachDeclaration(file *rule.File, visit func(*declaration)) {
	w := walker{file: file, visit: visit}
	for _, b := range topLevelBlocks(file) {
		w.block(b)
	}
}

// topLevelBlocks returns a block for each group in parentheses, and one for all else.
func topLevelBlocks(file *rule.File) []*block {
	top := &block{file: file, members: make([]declaration, 0, len(file.Decls))}
	blocks := []*block{top}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			top.add(declaration{role: roleFunc, names: []*ast.Ident{decl.Name}, owner: receiverName(decl), doc: decl.Doc, node: decl, typ: decl.Type})
		case *ast.GenDecl:
			into := top
			if decl.Lparen.IsValid() {
				into = &block{file: file}
				blocks = append(blocks, into)
			}
			into.addSpecs(decl)
		}
	}
	return blocks
}

func (b *block) add(d declaration) {
	if len(d.names) > 0 {
		d.block, d.index = b, len(b.members)
		b.members = append(b.members, d)
	}
}

func (b *block) addSpecs(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		d := declaration{node: spec}
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			d.role, d.names, d.doc, d.typ = roleType, []*ast.Ident{spec.Name}, spec.Doc, spec.Type
		case *ast.ValueSpec:
			d.role, d.names, d.doc, d.typ = roleVar, spec.Names, spec.Doc, spec.Type
			if decl.Tok == token.CONST {
				d.role = roleConst
			}
		}
		if d.doc == nil && len(decl.Specs) == 1 {
			d.doc, d.groupDoc = decl.Doc, decl.Lparen.IsValid()
		}
		b.add(d)
	}
}

func (b *block) addFields(list *ast.FieldList, named role, owner string) {
	b.members = make([]declaration, 0, len(list.List))
	for _, field := range list.List {
		d := declaration{role: named, names: field.Names, owner: owner, doc: field.Doc, node: field, typ: field.Type}
		if name := typeName(field.Type); len(field.Names) == 0 && name != nil {
			d.role, d.names = roleEmbedded, []*ast.Ident{name}
		}
		b.add(d)
	}
}

// A walker descends from blocks to the blocks inside their members.
type walker struct {
	file     *rule.File
	visit    func(*declaration)
	function *function
}

func (w walker) block(b *block) {
	for i := range b.members {
		d := &b.members[i]
		if d.doc != nil {
			w.visit(d)
		}
		w.inside(d)
	}
}

func (w walker) inside(d *declaration) {
	if !w.hasComment(d.node) {
		return
	}
	owner := cmp.Or(d.owner, d.name())
	if decl, ok := d.node.(*ast.FuncDecl); ok {
		w.function, owner = &function{decl: decl}, d.symbol()
	}
	ast.Inspect(d.node, func(node ast.Node) bool {
		var fields *ast.FieldList
		named := roleField
		switch node := node.(type) {
		case *ast.BlockStmt, *ast.CompositeLit, *ast.CallExpr:
			return w.hasComment(node)
		case *ast.GenDecl:
			b := &block{file: w.file, function: w.function}
			b.addSpecs(node)
			w.block(b)
			return false
		case *ast.StructType:
			fields = node.Fields
		case *ast.InterfaceType:
			fields, named = node.Methods, roleFunc
		}
		if fields != nil {
			b := &block{file: w.file, inner: true}
			b.addFields(fields, named, owner)
			w.block(b)
		}
		return fields == nil
	})
}

// hasComment reports whether a comment starts inside node.
func (w walker) hasComment(node ast.Node) bool {
	comments := w.file.Comments
	i, _ := slices.BinarySearchFunc(comments, node.Pos(), func(c *ast.CommentGroup, pos token.Pos) int { return cmp.Compare(c.Pos(), pos) })
	return i < len(comments) && comments[i].Pos() < node.End()
}

func receiverName(decl *ast.FuncDecl) string {
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		if name := typeName(decl.Recv.List[0].Type); name != nil {
			return name.Name
		}
	}
	return ""
}

// typeName returns the T of T, *T, (T), pkg.T and T[K], or nil.
func typeName(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return expr.Sel
	case *ast.StarExpr:
		return typeName(expr.X)
	case *ast.IndexExpr:
		return typeName(expr.X)
	case *ast.IndexListExpr:
		return typeName(expr.X)
	}
	return nil
}

// hasType reports whether d is a value whose type is called name, in any case.
func (d *declaration) hasType(name string) bool {
	ident := typeName(d.typ)
	return d.isValue() && ident != nil && strings.EqualFold(ident.Name, name)
}

// parameters returns the names of d's receiver, type parameters, parameters and results.
func (d *declaration) parameters() []string {
	var lists []*ast.FieldList
	signature, _ := d.typ.(*ast.FuncType)
	switch node := d.node.(type) {
	case *ast.FuncDecl:
		lists = append(lists, node.Recv)
	case *ast.TypeSpec:
		lists = append(lists, node.TypeParams)
	}
	if literal, ok := d.value().(*ast.FuncLit); ok {
		signature = literal.Type
	}
	if signature != nil {
		lists = append(lists, signature.TypeParams, signature.Params, signature.Results)
	}
	var names []string
	for _, list := range lists {
		if list == nil {
			continue
		}
		for _, field := range list.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// value returns what a constant or variable is first set to, or nil.
func (d *declaration) value() ast.Expr {
	if spec, ok := d.node.(*ast.ValueSpec); ok && len(spec.Values) > 0 {
		return spec.Values[0]
	}
	return nil
}

// followers returns the declarations that d's comment may head too: those
// directly below it with neither a blank line nor a comment between.
func (d *declaration) followers() []declaration {
	file, members := d.block.file, d.block.members
	end := d.index + 1
	for end < len(members) && members[end].doc == nil && file.Line(members[end].node.Pos()) <= file.Line(members[end-1].node.End())+1 {
		end++
	}
	return members[d.index+1 : end]
}
