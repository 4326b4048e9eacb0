package intwidth

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/apilint/apilint/internal/rule"
)

// An encoding tells what encoding/json would write for a type.
type encoding struct {
	pass    *rule.Pass
	members map[*types.Struct][]*member
	opaque  map[types.Type]bool
}

func newEncoding(pass *rule.Pass) *encoding {
	return &encoding{pass: pass, members: map[*types.Struct][]*member{}, opaque: map[types.Type]bool{}}
}

// A member is a struct field on its way into a JSON object.
type member struct {
	field  *types.Var
	index  int     // in the struct that declares it
	parent *member // the embedded field that it is promoted through, if any

	key      string
	tagged   bool // the key comes from a tag
	asString bool // ",string"
}

// isOpaque reports whether a type writes itself, so that its structure says
// nothing about its JSON.
func (e *encoding) isOpaque(t types.Type) bool {
	t = types.Unalias(t)
	switch t := t.(type) {
	case *types.Named:
		// Some hosts resolve C's types and some do not.
		if strings.HasPrefix(t.Obj().Name(), "_Ctype_") {
			return true
		}
	case *types.Struct:
	default:
		return false
	}
	opaque, known := e.opaque[t]
	if !known {
		opaque = e.hasMarshaler(t, "MarshalJSON") || e.hasMarshaler(t, "MarshalText")
		e.opaque[t] = opaque
	}
	return opaque
}

var marshalerResults = types.NewTuple(
	types.NewParam(0, nil, "", types.NewSlice(types.Typ[types.Byte])),
	types.NewParam(0, nil, "", types.Universe.Lookup("error").Type()),
)

func (e *encoding) hasMarshaler(t types.Type, name string) bool {
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, ok := object.(*types.Func)
	if !ok || method.Pkg() == e.pass.Pkg && e.pass.FileAt(method.Origin().Pos()) == nil {
		return false // none, or one that only a test file declares
	}
	return method.Signature().Params().Len() == 0 && types.Identical(method.Signature().Results(), marshalerResults)
}

// element returns the type of the values in a container, or nil if t is no
// container or is written as a string.
func (e *encoding) element(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return t.Elem()
	case *types.Array:
		return t.Elem()
	case *types.Map:
		return t.Elem()
	case *types.Slice:
		if !isByte(t.Elem()) {
			return t.Elem()
		}
	}
	return nil
}

func isByte(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Kind() == types.Byte
}

// isQuoted reports whether ",string" applies to a field of type t. It does not
// reach into slices or maps, or past one pointer.
func (m *member) isQuoted(t types.Type) bool {
	_, basic := pointee(t).Underlying().(*types.Basic)
	return m.asString && basic
}

// pointee follows one pointer that has no name of its own.
func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// An embedding is a struct whose fields are promoted to some depth.
type embedding struct {
	typ    *types.Struct
	parent *member
	copies int // at that depth; more than one, and its fields cancel out
}

// membersOf returns the fields that are written for a struct, in their order.
// Like encoding/json it goes breadth first, and a key at one depth hides the
// same key further down.
func (e *encoding) membersOf(s *types.Struct) []*member {
	if members, ok := e.members[s]; ok {
		return members
	}
	var members []*member
	taken, seen := map[string]bool{}, map[types.Type]bool{}
	for level := []*embedding{{typ: s, copies: 1}}; len(level) > 0; {
		var candidates []*member
		candidates, level = expand(level, seen)
		members = append(members, dominant(candidates, taken)...)
	}
	if len(seen) > 0 {
		members = inDeclarationOrder(members)
	}
	e.members[s] = members
	return members
}

// expand returns the fields at one depth, and the structs at the next.
func expand(level []*embedding, seen map[types.Type]bool) (fields []*member, next []*embedding) {
	queued := map[types.Type]*embedding{}
	for _, outer := range level {
		for i := range outer.typ.NumFields() {
			m, ok := newMember(outer, i)
			if !ok {
				continue
			}
			t := types.Unalias(pointee(m.field.Type()))
			inner, isStruct := t.Underlying().(*types.Struct)
			switch {
			case m.tagged || !m.field.Embedded() || !isStruct:
				fields = append(fields, slices.Repeat([]*member{m}, min(outer.copies, 2))...)
			case queued[t] != nil:
				queued[t].copies++
			case !seen[t]:
				seen[t], queued[t] = true, &embedding{inner, m, 1}
				next = append(next, queued[t])
			}
		}
	}
	return fields, next
}

// newMember reads a field's tag. It fails for a field that is never written.
func newMember(outer *embedding, i int) (*member, bool) {
	field, tag := outer.typ.Field(i), reflect.StructTag(outer.typ.Tag(i)).Get("json")
	_, isStruct := pointee(field.Type()).Underlying().(*types.Struct)
	if visible := field.Exported() || field.Embedded() && isStruct; !visible || tag == "-" {
		return nil, false
	}
	key, options, _ := strings.Cut(tag, ",")
	m := &member{field: field, index: i, parent: outer.parent, key: key, tagged: isValidKey(key)}
	m.asString = slices.Contains(strings.Split(options, ","), "string")
	if !m.tagged {
		m.key = field.Name()
	}
	return m, true
}

func isValidKey(key string) bool {
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

// dominant returns the fields of one depth that win their key: the only one,
// or the only tagged one. It adds every key, won or not, to taken.
func dominant(candidates []*member, taken map[string]bool) []*member {
	all, tagged := map[string]int{}, map[string]int{}
	for _, m := range candidates {
		all[m.key]++
		if m.tagged {
			tagged[m.key]++
		}
	}
	winners := slices.DeleteFunc(candidates, func(m *member) bool {
		wins := all[m.key] == 1 || m.tagged && tagged[m.key] == 1
		return taken[m.key] || !wins
	})
	for key := range all {
		taken[key] = true
	}
	return winners
}

// inDeclarationOrder puts promoted fields where their struct is embedded.
func inDeclarationOrder(members []*member) []*member {
	children := map[*member][]*member{} // the outermost struct is nil
	for _, m := range members {
		for linked := false; m != nil && !linked; m = m.parent {
			_, linked = children[m.parent]
			children[m.parent] = append(children[m.parent], m)
		}
	}
	ordered := members[:0]
	var add func(parent *member)
	add = func(parent *member) {
		slices.SortFunc(children[parent], func(a, b *member) int { return a.index - b.index })
		for _, m := range children[parent] {
			if _, embeds := children[m]; embeds {
				add(m)
			} else {
				ordered = append(ordered, m)
			}
		}
	}
	add(nil)
	return ordered
}
