package swallowederr

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/apilint/apilint/analyzers/internal/words"
)

// A place is where a value can be found: a local variable, one member of it,
// or an expression that yields a new error and is used on the spot.
type place struct {
	root   *local
	member types.Object
	origin ast.Expr
}

func (p place) exists() bool { return p != place{} }

func (p place) isOrigin() bool { return p.origin != nil }

// overlaps reports whether reading one place may read the other: res overlaps
// res.Err, but res.Name does not.
func (p place) overlaps(q place) bool {
	return p.root == q.root && p.origin == q.origin && (p.member == nil || q.member == nil || p.member == q.member)
}

func origins(places []place) []place {
	return slices.DeleteFunc(slices.Clone(places), func(p place) bool { return !p.isOrigin() })
}

// placeOf returns the place that expr names exactly, if any.
func (f *function) placeOf(expr ast.Expr) place {
	expr = ast.Unparen(expr)
	if l := f.index.local(expr); l != nil {
		return place{root: l}
	}
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		if l := f.index.local(selector.X); l != nil {
			return place{root: l, member: f.info.Uses[selector.Sel]}
		}
	}
	if found := origins(f.read(expr)); len(found) == 1 && holdsErrors(f.info.TypeOf(expr)) {
		return found[0]
	}
	return place{}
}

// originAt returns the place of a new error. All calls of one accessor, such
// as rows.Err(), share a place.
func (f *function) originAt(expr ast.Expr) place {
	call := asCall(expr)
	if call == nil || len(call.Args) > 0 || receiverOf(f.info, call) == nil || !words.Has(named(f.info, call.Fun).Name(), "err", "error") {
		return place{origin: expr}
	}
	text := types.ExprString(call)
	if f.accessors[text] == nil {
		f.accessors[text] = call
	}
	return place{origin: f.accessors[text]}
}

// isAccessor reports whether reading p again gives the same error.
func (f *function) isAccessor(p place) bool {
	call, ok := p.origin.(*ast.CallExpr)
	return ok && len(call.Args) == 0 && f.accessors[types.ExprString(call)] == call
}
