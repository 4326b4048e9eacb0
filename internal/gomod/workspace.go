package gomod

import (
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/apilint/apilint/internal/upward"
)

// WorkspaceDirs returns the folders of the modules that a go.work file uses.
func WorkspaceDirs(workFile string, readFile func(string) ([]byte, error)) ([]string, error) {
	data, err := readFile(workFile)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(workFile, data, nil)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, use := range work.Use {
		dirs = append(dirs, upward.Absolute(filepath.Dir(workFile), use.Path))
	}
	return dirs, nil
}
