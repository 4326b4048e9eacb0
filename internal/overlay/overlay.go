// Package overlay shows the disk with some files changed, so that a merge base
// or a set of fixes can be linted without writing to the user's tree.
package overlay

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/apilint/apilint/internal/upward"
	"github.com/apilint/apilint/internal/usertext"
)

// maxFileMiB is the size of the largest source file that apilint reads.
const maxFileMiB = 64

// An Overlay maps absolute paths to their content. Nil content means that the
// file does not exist. The nil Overlay is the disk as it is.
type Overlay map[string][]byte

// ReadFile returns the content of a file.
func (o Overlay) ReadFile(name string) ([]byte, error) {
	content, ok := o[name]
	if !ok {
		return usertext.ReadFile(name, maxFileMiB)
	}
	if content == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return content, nil
}

// spec is the file that the go command's -overlay flag names.
type spec struct{ Replace map[string]string }

// Save writes o into dir as the go command takes it, and returns the file for
// its -overlay flag.
func (o Overlay) Save(dir string) (string, error) {
	s := spec{Replace: map[string]string{}}
	for name, content := range o {
		s.Replace[name] = ""
		if content != nil {
			s.Replace[name] = filepath.Join(dir, strconv.Itoa(len(s.Replace)))
			if err := os.WriteFile(s.Replace[name], content, 0o600); err != nil {
				return "", err
			}
		}
	}
	data, err := json.Marshal(s)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, data, 0o600)
}

// Open reads a file written for the go command's -overlay flag. Relative paths
// start at dir.
func Open(dir, path string) (Overlay, error) {
	absolute := func(name string) string { return upward.Absolute(dir, name) }
	data, err := os.ReadFile(absolute(path))
	if err != nil {
		return nil, err
	}
	var s spec
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, &fs.PathError{Op: "parse", Path: path, Err: err}
	}
	o := Overlay{}
	for name, backing := range s.Replace {
		o[absolute(name)] = nil
		if backing != "" {
			if o[absolute(name)], err = os.ReadFile(absolute(backing)); err != nil {
				return nil, err
			}
		}
	}
	return o, nil
}
