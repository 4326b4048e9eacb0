// Package tool runs the programs that apilint relies on: go and git.
package tool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// A Command is one run of a program.
type Command struct {
	Dir   string
	Env   []string // added to the environment
	Stdin io.Reader
}

// Run returns what the program printed. If it fails, the error says why in the
// program's own words.
func (c Command) Run(ctx context.Context, program string, args ...string) (stdout, stderr []byte, err error) {
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Dir, c.Stdin, &out, &errOut
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.WaitDelay = time.Second // a killed program's children may hold the pipes
	switch err := cmd.Run(); {
	case err == nil:
		return out.Bytes(), errOut.Bytes(), nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, nil, fmt.Errorf("the %s command is needed but is not on the PATH: %w", program, exec.ErrNotFound)
	case errOut.Len() > 0:
		return nil, nil, errors.New(strings.TrimSpace(errOut.String()))
	default:
		return nil, nil, fmt.Errorf("%s %s: %w", program, args[0], err)
	}
}
