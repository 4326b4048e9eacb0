package intwidth

import (
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// A typeMap is keyed by pointer, except for generic instances, of which equal
// ones need not be the same. Hashing every type would walk each literal whole.
type typeMap[V any] struct {
	plain     map[types.Type]V
	instances typeutil.Map
}

func (m *typeMap[V]) get(t types.Type) V {
	if isInstance(t) {
		value, _ := m.instances.At(t).(V)
		return value
	}
	return m.plain[t]
}

func (m *typeMap[V]) set(t types.Type, value V) {
	if isInstance(t) {
		m.instances.Set(t, value)
		return
	}
	if m.plain == nil {
		m.plain = map[types.Type]V{}
	}
	m.plain[t] = value
}

func isInstance(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.TypeArgs().Len() > 0
}
