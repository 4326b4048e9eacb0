package since

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/apilint/apilint/internal/tool"
)

// A repository is read with plumbing commands only. They ignore the user's
// diff settings and write nothing, not even to the index.
type repository struct {
	root string
	env  []string
}

func openRepository(ctx context.Context, dir string) (repository, error) {
	// git resolves links in dir, and the go command does not, so the root is found
	// by going up from dir.
	out, err := repository{root: dir}.line(ctx, "rev-parse", "--is-inside-work-tree", "--show-cdup")
	inside, up, _ := strings.Cut(out, "\n")
	if err == nil && inside != "true" {
		err = errors.New("this folder is not in one")
	}
	if err != nil && !errors.Is(err, exec.ErrNotFound) {
		err = fmt.Errorf("-since needs a git work tree: %w", err)
	}
	return repository{root: filepath.Join(dir, up)}, err
}

// openSubmodule overrides the variables by which a git hook names the outer repository.
func openSubmodule(ctx context.Context, root string) (repository, error) {
	r := repository{root, []string{"GIT_DIR=" + filepath.Join(root, ".git"), "GIT_WORK_TREE=" + root}}
	gitDir, err := r.line(ctx, "rev-parse", "--absolute-git-dir")
	r.env = append(r.env, "GIT_INDEX_FILE="+filepath.Join(gitDir, "index"))
	return r, err
}

func (r repository) git(ctx context.Context, stdin string, args ...string) (string, error) {
	command := tool.Command{Dir: r.root, Stdin: strings.NewReader(stdin), Env: append([]string{"GIT_OPTIONAL_LOCKS=0"}, r.env...)}
	out, _, err := command.Run(ctx, "git", args...)
	return string(out), err
}

func (r repository) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.git(ctx, "", args...)
	return strings.TrimSpace(out), err
}

// records runs a command whose output is separated by NUL.
func (r repository) records(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.git(ctx, "", args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// commit returns the ID of the commit that rev names.
func (r repository) commit(ctx context.Context, rev string) (id string, ok bool) {
	id, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	return id, err == nil
}

// mergeBase returns the commit at which HEAD left rev, or says how to get it.
func (r repository) mergeBase(ctx context.Context, rev string) (string, error) {
	commit, ok := r.commit(ctx, rev)
	if !ok {
		return "", r.unknownRevision(ctx, rev)
	}
	args := []string{"merge-base", commit, "HEAD"}
	if merging, ok := r.commit(ctx, "MERGE_HEAD"); ok {
		args = append(args, merging) // the working tree already holds that side
	}
	base, err := r.line(ctx, args...)
	if err != nil && r.shallow(ctx) {
		return "", fmt.Errorf("-since: this shallow clone lacks the merge base with %q; fetch it with: %s", rev, r.fetchCommand(ctx, rev))
	}
	if err != nil {
		return "", fmt.Errorf("-since: HEAD and %q have no commit in common; name the branch that this one started from", rev)
	}
	return base, nil
}

func (r repository) unknownRevision(ctx context.Context, rev string) error {
	if _, ok := r.commit(ctx, "HEAD"); !ok {
		return errors.New("-since: the repository has no commit yet; leave the flag out")
	}
	if start, _, isRange := strings.Cut(rev, ".."); isRange {
		return fmt.Errorf("-since takes one commit and not a range; write %q", start)
	}
	return fmt.Errorf("-since: %q is not a commit in this clone; check the spelling, or fetch it with: %s", rev, r.fetchCommand(ctx, rev))
}

func (r repository) shallow(ctx context.Context) bool {
	answer, _ := r.line(ctx, "rev-parse", "--is-shallow-repository")
	return answer == "true"
}

var (
	plainName = regexp.MustCompile(`^\w[\w./-]*`)
	commitID  = regexp.MustCompile(`^[0-9a-f]{40,64}$`)
)

// fetchCommand returns the command that brings rev and its history. It names
// the ref, since a single-branch clone would not fetch it by itself. Only
// characters that mean nothing to a shell go into it.
func (r repository) fetchCommand(ctx context.Context, rev string) string {
	command := "git fetch"
	if r.shallow(ctx) {
		command += " --unshallow"
	}
	name := strings.TrimPrefix(plainName.FindString(rev), "refs/remotes/")
	remotes, _ := r.line(ctx, "remote")
	for remote := range strings.FieldsSeq(remotes) {
		if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
			return fmt.Sprintf("%s %s +refs/heads/%s:refs/remotes/%s", command, remote, branch, name)
		}
	}
	_, known := r.commit(ctx, name)
	switch {
	case name == "" || known:
		return command + " origin"
	case commitID.MatchString(name):
		return command + " origin " + name
	}
	if strings.Contains(name, ".") {
		return command + " --tags origin" // branches seldom have dots, and releases do
	}
	return fmt.Sprintf("%s origin %s:%s", command, name, name)
}
