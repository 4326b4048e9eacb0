package since

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/apilint/apilint/internal/upward"
)

// An object is an entry of a commit's tree. The zero object is one that is absent.
type object struct{ mode, id string }

func (o object) isFile() bool      { return strings.HasPrefix(o.mode, "100") }
func (o object) isLink() bool      { return o.mode == "120000" }
func (o object) isSubmodule() bool { return o.mode == "160000" }

// tree returns the entries of a commit by name.
func (r repository) tree(ctx context.Context, commit string) (map[string]object, error) {
	records, err := r.records(ctx, "ls-tree", "-r", "-z", commit)
	tree := map[string]object{}
	for _, record := range records {
		head, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head) // mode, type, id
		tree[name] = object{fields[0], fields[2]}
	}
	return tree, err
}

// changedSince returns the names that may differ between a commit and the work
// tree. Ignored files are not among them: they are often generated code without
// which the base would not load.
func (r repository) changedSince(ctx context.Context, commit string) (map[string]bool, error) {
	differing, diffErr := r.records(ctx, "diff-index", "--name-only", "-z", "--no-renames", "--ignore-submodules=none", commit, "--")
	untracked, untrackedErr := r.records(ctx, "ls-files", "--others", "--exclude-standard", "-z")
	tagged, taggedErr := r.records(ctx, "ls-files", "-v", "-z")
	changed := map[string]bool{}
	for _, name := range slices.Concat(differing, untracked) {
		changed[name] = true
	}
	// git does not look at a file that is marked assume-unchanged or skip-worktree.
	for _, record := range tagged {
		if tag, name, _ := strings.Cut(record, " "); tag != "H" && exists(r.absolute(name)) {
			changed[name] = true
		}
	}
	return changed, errors.Join(diffErr, untrackedErr, taggedErr)
}

func (r repository) absolute(name string) string {
	return filepath.Join(r.root, filepath.FromSlash(name))
}

// linkTarget returns the name of what a link leads to, or "".
func (r repository) linkTarget(name string) string {
	root, rootErr := filepath.EvalSymlinks(r.root)
	target, targetErr := filepath.EvalSymlinks(r.absolute(name))
	if rootErr != nil || targetErr != nil {
		return ""
	}
	return upward.Relative(root, target)
}

// blobs returns the content of each object, in one call.
func (r repository) blobs(ctx context.Context, ids []string) ([][]byte, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	out, err := r.git(ctx, strings.Join(ids, "\n")+"\n", "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	var blobs [][]byte
	rest := []byte(out)
	for _, id := range ids {
		header, body, _ := bytes.Cut(rest, []byte("\n"))
		size, err := strconv.Atoi(string(header))
		if err != nil || size >= len(body) {
			return nil, fmt.Errorf("-since: object %s of the merge base is missing; fetch it with: git fetch --refetch origin", id)
		}
		blobs, rest = append(blobs, body[:size:size]), body[size+1:]
	}
	return blobs, nil
}
