// Package since tells the findings that a change brought from those that were
// there at its merge base.
//
// The base is never checked out. It is the working tree under an overlay that
// undoes the change, so only changed files are read from git, and packages
// that the change cannot affect are not linted twice. Both sides are judged by
// the working tree's config.
package since

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/upward"
)

// A Base is the merge base, as seen from the working tree.
type Base struct {
	undo overlay.Overlay
	// known holds the files of the base, and the submodules that are as it had them.
	known map[string]bool
}

// Open finds the merge base of HEAD and rev, for the repository around dir.
func Open(ctx context.Context, dir, rev string) (*Base, error) {
	repo, err := openRepository(ctx, dir)
	if err != nil {
		return nil, err
	}
	commit, err := repo.mergeBase(ctx, rev)
	if err != nil {
		return nil, err
	}
	// git resolves links in dir, and the go command does not.
	up, err := repository{dir}.line(ctx, "rev-parse", "--show-cdup")
	if err != nil {
		return nil, err
	}
	r := reader{repo: repo, root: filepath.Join(dir, up), commit: commit, Base: Base{overlay.Overlay{}, map[string]bool{}}}
	for _, step := range []func(context.Context) error{r.listKnown, r.removeUntracked, r.restoreChanged} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return &r.Base, nil
}

type reader struct {
	Base
	repo   repository
	root   string
	commit string
}

func (r *reader) absolute(name string) string { return filepath.Join(r.root, filepath.FromSlash(name)) }

func (r *reader) listKnown(ctx context.Context) error {
	names, err := r.repo.records(ctx, "ls-tree", "-r", "-z", "--name-only", r.commit)
	for _, name := range names {
		r.known[r.absolute(name)] = true
	}
	return err
}

// removeUntracked leaves ignored files in place: they are often generated code
// without which the base would not load.
func (r *reader) removeUntracked(ctx context.Context) error {
	names, err := r.repo.records(ctx, "ls-files", "--others", "--exclude-standard", "-z")
	for _, name := range names {
		if affectsLoading(name) {
			r.undo[r.absolute(name)] = nil
		}
	}
	return err
}

func (r *reader) restoreChanged(ctx context.Context) error {
	records, err := r.repo.records(ctx, "diff-index", "--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none", r.commit, "--")
	if err != nil {
		return err
	}
	var paths, ids []string
	// ":oldmode newmode oldid newid status", then the name.
	for record := range slices.Chunk(records, 2) {
		fields, name := strings.Fields(record[0]), record[1]
		switch oldMode := fields[0]; {
		case oldMode == ":160000":
			delete(r.known, r.absolute(name))
		case !affectsLoading(name):
		case strings.HasPrefix(oldMode, ":100"):
			paths, ids = append(paths, r.absolute(name)), append(ids, fields[2])
		default:
			r.undo[r.absolute(name)] = nil
		}
	}
	blobs, err := r.repo.blobs(ctx, ids)
	for i, blob := range blobs {
		r.undo[paths[i]] = blob
	}
	return err
}

func affectsLoading(name string) bool {
	return path.Ext(name) == ".go" || slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, path.Base(name))
}

// had reports whether a file that the overlay shows really is the base's. An
// ignored file, or one in a changed submodule, is the working tree's.
func (b *Base) had(file string) bool {
	for path := range upward.Dirs(file) {
		if b.known[path] {
			return true
		}
	}
	return false
}
