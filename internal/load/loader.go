// Package load gives analyzers a package's syntax and types without compiling
// anything.
//
// The go command is asked only which files make each package, so vendoring,
// workspaces, build tags and GOFLAGS mean what they mean to it. (For syntax
// alone, go/build reads a plain tree with its settings.) A package that
// is linted is type-checked in full, and dropped afterwards. A package that is
// imported is checked from its outline, on first use, and only those of its
// own imports that the outline mentions are loaded at all.
//
// A package that is both linted and imported is therefore checked twice. The
// two copies never meet, since no package imports itself, and no package waits
// for the function bodies of another.
//
// The price is that an error inside a function body of a package that is only
// imported goes unseen. It cannot change a finding.
package load

import (
	"context"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"strings"
	"sync"

	"github.com/apilint/apilint/internal/cache"
	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/overlay"
)

// Config says which packages to load.
type Config struct {
	Dir      string // absolute
	Patterns []string
	Tags     string
	Cache    *cache.Cache
}

// A Loader loads the same patterns under any number of overlays, and shares
// what they have in common.
type Loader struct {
	config Config
	env    gomod.Env
	base   overlay.Overlay // from GOFLAGS
	fset   *token.FileSet
	sizes  types.Sizes

	onDisk *listing // the last listing without an overlay

	*memos
}

type memos struct {
	needs         needs
	digests       memo[string, digest]
	imports       memo[cache.Key, imported]
	installedKeys memo[*listed, cache.Key]
}

// New returns a loader for the go command's settings in config.Dir.
func New(ctx context.Context, config Config) (*Loader, error) {
	env, err := gomod.ReadEnv(ctx, config.Dir)
	if err != nil {
		return nil, err
	}
	l := &Loader{config: config, env: env, fset: token.NewFileSet(), sizes: types.SizesFor("gc", env.GOARCH), memos: new(memos)}
	l.readNeeds()
	if path := l.goFlag("overlay"); path != "" {
		if l.base, err = overlay.Open(config.Dir, path); err != nil {
			return nil, fmt.Errorf("-overlay in GOFLAGS: %w", err)
		}
	}
	return l, nil
}

// With returns a loader for other patterns, which shares what l has loaded.
func (l *Loader) With(patterns []string) *Loader {
	other := *l
	other.config.Patterns, other.onDisk = patterns, nil
	return &other
}

// goFlag returns the value of a flag in GOFLAGS, or "".
func (l *Loader) goFlag(name string) (value string) {
	for flag := range strings.FieldsSeq(l.env.GOFLAGS) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), name+"="); ok {
			value = rest
		}
	}
	return value
}

// Graph lists the packages as they are under an overlay, which may be nil.
// Without imports it is quicker and works where modules are missing, but its
// packages can only be parsed.
func (l *Loader) Graph(ctx context.Context, changes overlay.Overlay, withImports bool) (*Graph, error) {
	files := overlay.Overlay{}
	maps.Copy(files, l.base)
	maps.Copy(files, changes)
	listed, err := l.list(ctx, files, withImports)
	if err != nil {
		return nil, err
	}
	return l.newGraph(listed, files), nil
}

// A memo computes the value of each key once.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, ok := m.values.Load(key)
	if !ok {
		value, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return value.(func() V)()
}
