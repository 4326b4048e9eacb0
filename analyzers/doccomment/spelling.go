package doccomment

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/apilint/apilint/analyzers/internal/words"
)

// A style is a way in which a comment may call a declaration.
type style int

const (
	styleGo     style = iota // HomeBranch
	styleJSON                // branch, from the tag
	styleYAML                // likewise
	styleCamel               // homeBranch
	styleSuffix              // Pending, for JobStatePending
	styleValue               // OnHold, for a constant that is "OnHold"
	styleCount
)

// spellings holds a declaration's name in each style, or "" where it has none.
type spellings [styleCount]string

func (d *declaration) spellings() spellings {
	s := spellings{styleGo: d.name()}
	switch d.role {
	case roleField, roleEmbedded:
		s[styleJSON], s[styleYAML] = d.tagName("json"), d.tagName("yaml")
		if token.IsExported(d.name()) {
			s[styleCamel] = lowerCamel(d.name())
		}
	case roleConst:
		s[styleSuffix], s[styleValue] = d.enumSuffix(), stringValue(d.value())
	}
	for style, spelling := range s {
		if leadingIdentifier(spelling) != spelling {
			s[style] = ""
		}
	}
	return s
}

// in returns the name in the given style, or in the closest that it has.
func (s spellings) in(wanted style) string {
	closest := map[style][]style{
		styleJSON:   {styleYAML, styleCamel},
		styleYAML:   {styleJSON, styleCamel},
		styleSuffix: {styleValue},
		styleValue:  {styleSuffix},
	}
	for _, style := range append([]style{wanted}, closest[wanted]...) {
		if s[style] != "" {
			return s[style]
		}
	}
	return s[styleGo]
}

// answersTo reports whether word is a right way to call d.
func (d *declaration) answersTo(word string) bool {
	name := d.name()
	if slices.ContainsFunc(d.names, func(n *ast.Ident) bool { return n.Name == word }) {
		return true
	}
	s := d.spellings()
	if slices.Contains(s[:], word) {
		return true
	}
	if strings.EqualFold(word, name) {
		return s[styleCamel] != "" && isLowerCamelOf(word, name)
	}
	// max_size and MAX_SIZE are how another language spells maxSize.
	if oneCase := word == strings.ToLower(word) || word == strings.ToUpper(word); oneCase && strings.Contains(word, "_") && fold(word) == fold(name) {
		return true
	}
	if d.role == roleConst && d.isEnum() && d.isEnumPart(word) {
		return true
	}
	others := []string{d.tagName("json"), d.tagName("yaml")}
	if d.role == roleConst {
		others = append(others, stringValue(d.value()), s[styleSuffix])
	}
	// Some APIs declare their enums as variables.
	if d.role == roleVar && stringValue(d.value()) == word {
		return true
	}
	return slices.ContainsFunc(others, func(other string) bool { return fold(other) == fold(word) })
}

func (d *declaration) tagName(key string) string {
	field, ok := d.node.(*ast.Field)
	if !ok || field.Tag == nil {
		return ""
	}
	tag, _ := strconv.Unquote(field.Tag.Value) // a malformed tag names nothing
	name, _, _ := strings.Cut(reflect.StructTag(tag).Get(key), ",")
	return name
}

// stringValue returns the x of "x" and T("x").
func stringValue(expr ast.Expr) string {
	if call, ok := expr.(*ast.CallExpr); ok && len(call.Args) == 1 {
		expr = call.Args[0]
	}
	literal, ok := expr.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	value, _ := strconv.Unquote(literal.Value) // a malformed string names nothing
	return value
}

// enumType returns the T of "const X T = 1" and "const X = T(1)", if it is not predeclared.
func (d *declaration) enumType() string {
	name := typeName(d.typ)
	if call, ok := d.value().(*ast.CallExpr); ok && name == nil {
		name = typeName(call.Fun)
	}
	if name == nil || types.Universe.Lookup(name.Name) != nil {
		return ""
	}
	return name.Name
}

// isEnum reports whether a constant has a type of its own or takes its value from iota.
func (d *declaration) isEnum() bool {
	return d.enumType() != "" || d.value() == nil || mentions(d.value(), "iota")
}

// isEnumPart reports whether word is the part of a constant's name that sets it
// apart: Pending of JobStatePending, or Allow of AllowAction.
func (d *declaration) isEnumPart(word string) bool {
	name := d.name()
	return isPartOf(word, name) && (strings.HasSuffix(fold(name), fold(word)) || 2*len(words.Split(word)) <= len(words.Split(name)))
}

// enumSuffix returns what is left of a constant's name after the words that it
// shares with its type or, in a group, with a neighbour.
func (d *declaration) enumSuffix() string {
	own := words.Split(d.name())
	shared := commonPrefix(own, words.Split(d.enumType()))
	for _, i := range []int{d.index - 1, d.index + 1} {
		if shared == 0 && i >= 0 && i < len(d.block.members) && d.block.members[i].role == roleConst {
			shared = commonPrefix(own, words.Split(d.block.members[i].name()))
		}
	}
	if shared == 0 {
		return ""
	}
	return strings.Join(own[shared:], "")
}

// lowerCamel lowers the first word of a name: TLSServerName is tlsServerName.
func lowerCamel(name string) string {
	first := words.First(name)
	return strings.ToLower(first) + name[len(first):]
}

// isLowerCamelOf reports whether word is name with its start, of any length, in lower case.
func isLowerCamelOf(word, name string) bool {
	i := strings.IndexFunc(word, unicode.IsUpper)
	return i < 0 || i > 0 && strings.HasSuffix(name, word[i:])
}

var separators = strings.NewReplacer("_", "", "-", "")

// fold drops what differs between naming conventions.
func fold(name string) string { return strings.ToLower(separators.Replace(name)) }
