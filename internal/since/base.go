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
	"os"
	"path"
	"path/filepath"
	"slices"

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
	b := &Base{overlay.Overlay{}, map[string]bool{}}
	return b, b.read(ctx, repo, commit)
}

// read adds what it takes to turn the work tree of repo back into a commit.
func (b *Base) read(ctx context.Context, repo repository, commit string) error {
	tree, err := repo.tree(ctx, commit)
	if err != nil {
		return err
	}
	changed, err := repo.changedSince(ctx, commit)
	if err != nil {
		return err
	}
	restore := map[string]object{}
	for name, old := range tree {
		b.known[repo.absolute(name)] = true
		switch {
		case old.isSubmodule() && changed[name]:
			if err := b.readSubmodule(ctx, repo.absolute(name), old.id); err != nil {
				return err
			}
		case old.isLink() && affectsLoading(name) && !changed[name]:
			if target := repo.linkTarget(name); changed[target] {
				restore[repo.absolute(name)] = tree[target]
			}
		}
	}
	for name := range changed {
		if affectsLoading(name) {
			restore[repo.absolute(name)] = tree[name]
		}
	}
	return b.restore(ctx, repo, restore)
}

// readSubmodule takes a submodule that lacks its old commit for empty, so that
// what imports it does not load and hides nothing.
func (b *Base) readSubmodule(ctx context.Context, root, commit string) error {
	delete(b.known, root)
	if !exists(filepath.Join(root, ".git")) {
		return nil
	}
	submodule, err := openSubmodule(ctx, root)
	if err != nil {
		return err
	}
	if _, ok := submodule.commit(ctx, commit); !ok {
		if commit, err = submodule.line(ctx, "hash-object", "-t", "tree", "--stdin"); err != nil {
			return err
		}
	}
	return b.read(ctx, submodule, commit)
}

// restore gives each path its old content, or removes it if it was no plain file.
func (b *Base) restore(ctx context.Context, repo repository, objects map[string]object) error {
	var paths, ids []string
	for path, old := range objects {
		b.undo[path] = nil
		if old.isFile() {
			paths, ids = append(paths, path), append(ids, old.id)
		}
	}
	blobs, err := repo.blobs(ctx, ids)
	for i, blob := range blobs {
		b.undo[paths[i]] = blob
	}
	return err
}

func affectsLoading(name string) bool {
	return path.Ext(name) == ".go" || slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, path.Base(name))
}

// had reports whether a file that the overlay shows really is the base's. An
// ignored file, or one in a new submodule, is the working tree's.
func (b *Base) had(file string) bool {
	for path := range upward.Dirs(file) {
		if b.known[path] {
			return true
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
