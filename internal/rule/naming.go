package rule

import (
	"bytes"
	"go/ast"
	"go/printer"
	"go/scanner"
	"go/token"
	"strings"
)

// SymbolAt names the top-level declaration around pos: Func, Recv.Method, or
// a type, variable or constant. Outside any it gives the package's name.
func (p *Pass) SymbolAt(pos token.Pos) string {
	file := p.FileAt(pos)
	switch decl := declAt(file.File, pos).(type) {
	case *ast.FuncDecl:
		return FuncSymbol(decl)
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if spec.End() <= pos {
				continue
			}
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				return spec.Name.Name
			case *ast.ValueSpec:
				return spec.Names[0].Name
			}
		}
	}
	return file.Name.Name
}

// FuncSymbol names a function as Func and a method as Recv.Method.
func FuncSymbol(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return decl.Name.Name
	}
	// The type's name is the first identifier in *T, (T) and T[K, V] alike.
	for node := range ast.Preorder(decl.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name + "." + decl.Name.Name
		}
	}
	return decl.Name.Name
}

// Code returns the tokens of an expression or statement, for [Finding.Detail].
// Layout, comments, trailing commas and the bodies of function literals leave
// no trace in it.
func Code(node ast.Node) string {
	var text bytes.Buffer
	_ = printer.Fprint(&text, token.NewFileSet(), node) // fails only for a node that is not Go syntax

	var tokens []string
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, text.Len()), text.Bytes(), nil, 0)
	inSignature, previous := false, token.ILLEGAL
	for _, tok, literal := s.Scan(); tok != token.EOF; _, tok, literal = s.Scan() {
		inSignature = inSignature || tok == token.FUNC
		switch {
		case inSignature && tok == token.LBRACE && previous != token.STRUCT && previous != token.INTERFACE:
			skipBlock(&s)
			inSignature = false
		case tok == token.COMMA || tok == token.SEMICOLON:
		case tok.IsLiteral():
			tokens = append(tokens, literal)
		default:
			tokens = append(tokens, tok.String())
		}
		previous = tok
	}
	return strings.Join(tokens, " ")
}

// skipBlock scans to the brace that closes the one just read.
func skipBlock(s *scanner.Scanner) {
	for depth := 1; depth > 0; {
		switch _, tok, _ := s.Scan(); tok {
		case token.LBRACE:
			depth++
		case token.RBRACE, token.EOF:
			depth--
		}
	}
}
