package since

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"github.com/apilint/apilint/internal/tool"
)

// A repository is read with plumbing commands only. They ignore the user's
// diff settings and write nothing, not even to the index.
type repository struct{ root string }

func openRepository(ctx context.Context, dir string) (repository, error) {
	out, err := repository{dir}.git(ctx, "", "rev-parse", "--show-toplevel")
	if err != nil && !errors.Is(err, exec.ErrNotFound) {
		err = fmt.Errorf("-since needs a git work tree: %w", err)
	}
	return repository{strings.TrimRight(out, "\r\n")}, err
}

func (r repository) git(ctx context.Context, stdin string, args ...string) (string, error) {
	command := tool.Command{Dir: r.root, Stdin: strings.NewReader(stdin), Env: []string{"GIT_OPTIONAL_LOCKS=0"}}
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

// mergeBase returns the commit at which HEAD left rev, or says how to get it.
func (r repository) mergeBase(ctx context.Context, rev string) (string, error) {
	commit, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("-since: %q is not a commit in this clone; check the spelling, or fetch it with: %s", rev, r.fetchCommand(ctx, rev))
	}
	base, err := r.line(ctx, "merge-base", "HEAD", commit)
	if err != nil && r.shallow(ctx) {
		return "", fmt.Errorf("-since: this shallow clone lacks the merge base with %q; fetch it with: %s", rev, r.fetchCommand(ctx, rev))
	}
	if err != nil {
		return "", fmt.Errorf("-since: HEAD and %q have no commit in common; name the branch that this one started from", rev)
	}
	return base, nil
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
	_, err := r.line(ctx, "rev-parse", "--verify", "--quiet", name+"^{commit}")
	switch {
	case name == "" || err == nil:
		return command + " origin"
	case commitID.MatchString(name):
		return command + " origin " + name
	}
	if strings.Contains(name, ".") {
		return command + " --tags origin" // branches seldom have dots, and releases do
	}
	return fmt.Sprintf("%s origin %s:%s", command, name, name)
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
