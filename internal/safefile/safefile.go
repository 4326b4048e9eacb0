// Package safefile writes users' files so that nothing can be lost.
package safefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// Replace changes a file's content from before to after. Nil before means that
// there was no file. Whatever goes wrong, the file is either old or new.
//
// It writes through a symbolic link and keeps the mode and the owner. It refuses a file that
// is read-only or that someone else has changed.
func Replace(path string, before, after []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) && before == nil {
		return write(path, after, 0o644)
	}
	if err != nil {
		return err
	}
	info, statErr := os.Stat(target)
	current, readErr := os.ReadFile(target)
	switch {
	case statErr != nil || readErr != nil:
		return cmp.Or(statErr, readErr)
	case bytes.Equal(current, after):
		return nil
	case !bytes.Equal(current, before):
		return fmt.Errorf("%s changed while apilint was running and was left alone; run it again", path)
	case info.Mode()&0o200 == 0:
		return fmt.Errorf("%s is read-only and was left alone", path)
	}
	defer keepOwner(target, info)
	return write(target, after, info.Mode())
}

func write(path string, content []byte, mode fs.FileMode) error {
	if err := atomicwriter.WriteFile(path, content, mode); err != nil {
		return fmt.Errorf("%s was left as it was: %w", path, err)
	}
	return nil
}
