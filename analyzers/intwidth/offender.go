package intwidth

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// An offender is an integer of the wrong width, as seen from a type that holds it.
// Its methods return changed copies, and nil for nil.
type offender struct {
	integer *types.Basic
	named   *types.Named // the name that the integer goes by, if any

	contained bool // in a slice, array or map, and not the field's own type
	byteArray bool

	start *types.Named // the outermost struct on the way, if it has a name
	path  []string     // the fields from there to the integer
}

// maxPath is the most steps that a message spells out.
const maxPath = 8

func newOffender(t types.Type, integer *types.Basic) *offender {
	named, _ := t.(*types.Named)
	return &offender{integer: integer, named: named}
}

func (o *offender) containedIn(container types.Type) *offender {
	_, isPointer := container.Underlying().(*types.Pointer)
	if o == nil || isPointer || o.contained || len(o.path) > 0 {
		return o
	}
	next := *o
	array, isArray := container.Underlying().(*types.Array)
	next.contained, next.byteArray = true, isArray && isByte(array.Elem())
	return &next
}

// behind prepends the first of members to the path. The rest are embedded
// fields, which a Go selector and a JSON path both leave out.
func (o *offender) behind(members []*member) *offender {
	next := *o
	next.path = append([]string{members[0].field.Name()}, o.path...)
	if len(next.path) > maxPath {
		next.path = slices.Replace(next.path, maxPath-2, maxPath, "(...)")
	}
	return &next
}

func (o *offender) within(structure types.Type) *offender {
	if o == nil {
		return nil
	}
	next := *o
	next.start, _ = types.Unalias(structure).(*types.Named)
	return &next
}

func (o *offender) message(symbol string, home *types.Package, only32 bool) string {
	subject := symbol
	if len(o.path) > 0 {
		path := strings.Join(o.path, ".")
		if o.start != nil {
			path = nameOf(o.start, home) + "." + path
		}
		subject = fmt.Sprintf("%s reaches %s, which", symbol, path)
	}
	verb, integer := "is", o.integer.Name()
	if o.contained {
		verb = "holds"
	}
	if o.named != nil {
		integer = fmt.Sprintf("%s (%s)", nameOf(o.named, home), integer)
	}
	problem, advice := o.advise(only32)
	return fmt.Sprintf("%s %s %s, %s; use %s", subject, verb, integer, problem, advice)
}

func (o *offender) advise(only32 bool) (problem, advice string) {
	switch kindOf(o.integer) {
	case kindPlatform:
		if only32 {
			return "whose size depends on the platform", "int32"
		}
		return "whose size depends on the platform", "int32, or int64 if values need it"
	case kindNarrow:
		return "a width that API schemas do not have", "int32"
	case kindWide:
		return "but this project's APIs keep to 32 bits", "int32"
	}
	const unsigned = "and not every client language has unsigned integers"
	switch kind := o.integer.Kind(); {
	case o.byteArray:
		return "and an array of them is written as numbers", "[]byte, which is written as a string, or int32 with a minimum of 0"
	case kind == types.Uint8 || kind == types.Uint16:
		return unsigned, "int32 with a minimum of 0"
	case only32:
		return unsigned, "int32 with a minimum of 0, if every value fits"
	case kind == types.Uint32:
		return unsigned, "int64 with a minimum of 0"
	}
	return unsigned, "int64 with a minimum of 0, if every value fits"
}

func nameOf(t *types.Named, home *types.Package) string {
	if t.Obj().Pkg() == home {
		return t.Obj().Name()
	}
	return t.Obj().Pkg().Name() + "." + t.Obj().Name()
}
