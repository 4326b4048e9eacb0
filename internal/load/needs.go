package load

import (
	"slices"
	"sync"

	"github.com/apilint/apilint/internal/cache"
)

// needs remembers, across runs, which imports each package's outline mentions. An
// edit then stops at the first importer that uses the package only in its bodies.
type needs struct {
	mu      sync.Mutex
	byID    map[string][]need // the newest first
	changed bool
}

// maxVersions of a package are kept, for merge bases and other branches.
const maxVersions = 4

type need struct {
	Of      cache.Key // the package's ownKey, for which alone this holds
	Imports []string  // as spelt in the source
}

func (l *Loader) needsKey() cache.Key {
	var h cache.Hash
	h.Add("needs", l.env.GOMOD, l.env.GOWORK, l.env.GOOS, l.env.GOARCH, l.config.Tags)
	return h.Key()
}

func (l *Loader) readNeeds() {
	if !cache.Get(l.config.Cache, l.needsKey(), &l.needs.byID) || l.needs.byID == nil {
		l.needs.byID = map[string][]need{}
	}
}

// SaveNeeds stores what the loader has learnt about imports for later runs.
func (l *Loader) SaveNeeds() {
	l.needs.mu.Lock()
	defer l.needs.mu.Unlock()
	if l.needs.changed {
		cache.Put(l.config.Cache, l.needsKey(), l.needs.byID)
		l.needs.changed = false
	}
}

func (n *needs) note(p *Package, imports []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if versions := n.byID[p.ID]; !slices.ContainsFunc(versions, p.has) {
		n.byID[p.ID], n.changed = append([]need{{p.ownKey, imports}}, versions[:min(len(versions), maxVersions-1)]...), true
	}
}

func (n *needs) of(p *Package) (imports []string, known bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if i := slices.IndexFunc(n.byID[p.ID], p.has); i >= 0 {
		return n.byID[p.ID][i].Imports, true
	}
	return nil, false
}

func (p *Package) has(n need) bool { return n.Of == p.ownKey }

// TypesKey covers all the outlines that type-checking a root reads. It fails if one
// of them has changed since it was last loaded.
func (g *Graph) TypesKey(root *Package) (key cache.Key, known bool) {
	return g.keyOfImports(root, root.meta.Imports)
}

func (g *Graph) keyOfImports(p *Package, imports []string) (cache.Key, bool) {
	keys := []cache.Key{p.ownKey}
	for _, path := range imports {
		if imported := g.resolve(p, path); imported != nil && imported.ID != "unsafe" {
			key, known := g.neededKey(imported)
			if !known {
				return cache.Key{}, false
			}
			keys = append(keys, key)
		}
	}
	return combine(keys...), true
}

func (g *Graph) neededKey(p *Package) (key cache.Key, known bool) {
	if stored := p.neededKey.Load(); stored != nil {
		return *stored, true
	}
	imports, known := g.loader.needs.of(p)
	if known {
		key, known = g.keyOfImports(p, imports)
	}
	if known {
		p.neededKey.Store(&key)
	}
	return key, known
}
