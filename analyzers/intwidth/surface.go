package intwidth

import (
	"go/types"
	"reflect"
)

// A surface is the part of a package that is serialized: its exported structs
// with JSON tags, and whatever their fields reach.
type surface struct {
	structs []*types.Struct
	fields  map[*types.Var]bool // as declared, not as instantiated
}

// answersFor reports whether a field is reported where it is declared, when
// the rule runs on its package.
func (a *apis) answersFor(field *types.Var) bool {
	// The second test may read another package's files, so it comes last.
	return a.surfaceOf(field.Pkg()).fields[field.Origin()] && a.isExternal(field.Pkg())
}

func (a *apis) surfaceOf(pkg *types.Package) *surface {
	if a.surfaces[pkg] == nil {
		s := &surface{fields: map[*types.Var]bool{}}
		if a.isVisible(pkg) {
			a.explore(s, pkg)
		} else {
			a.sketch(s, pkg)
		}
		a.surfaces[pkg] = s
	}
	return a.surfaces[pkg]
}

func (a *apis) explore(s *surface, pkg *types.Package) {
	var queue []types.Type
	for _, t := range a.declaredTypes(pkg) {
		if a.isRoot(t) {
			queue = append(queue, t.Type())
		}
	}
	var seen typeMap[bool]
	for ; len(queue) > 0; queue = queue[1:] {
		t := types.Unalias(queue[0])
		if t == nil || isBeyond(t, pkg) || seen.get(t) || a.isOpaque(t) {
			continue
		}
		seen.set(t, true)
		st, ok := t.Underlying().(*types.Struct)
		if !ok {
			queue = append(queue, a.element(t))
			continue
		}
		s.structs = append(s.structs, st)
		s.add(a.membersOf(st))
		for _, m := range a.membersOf(st) {
			if _, basic := m.field.Type().(*types.Basic); !basic {
				queue = append(queue, m.field.Type())
			}
		}
	}
}

// add records a struct's members and the embedded fields that lead to them.
func (s *surface) add(members []*member) {
	added := map[*member]bool{}
	for _, m := range members {
		s.fields[m.field.Origin()] = true
		for link := m.parent; link != nil && !added[link]; link = link.parent {
			s.fields[link.field.Origin()], added[link] = true, true
		}
	}
}

// isBeyond reports whether t is from another package and cannot lead back to pkg.
func isBeyond(t types.Type, pkg *types.Package) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Pkg() != pkg && named.TypeArgs().Len() == 0
}

// sketch stands in for explore on an indirect import. Hosts show different
// parts of one, so a verdict on a struct may rest on that struct alone.
func (a *apis) sketch(s *surface, pkg *types.Package) {
	for _, t := range typesIn(pkg) {
		if !a.isRoot(t) {
			continue
		}
		for field := range t.Type().Underlying().(*types.Struct).Fields() {
			s.fields[field] = true
		}
	}
}

// isRoot reports whether a type counts even if no field refers to it.
func (a *apis) isRoot(t *types.TypeName) bool {
	s, ok := t.Type().Underlying().(*types.Struct)
	return ok && t.Exported() && (hasJSONTag(s) || embedsTypeMeta(t)) && !a.isOpaque(t.Type())
}

func hasJSONTag(s *types.Struct) bool {
	for i := range s.NumFields() {
		if _, ok := reflect.StructTag(s.Tag(i)).Lookup("json"); ok {
			return true
		}
	}
	return false
}
