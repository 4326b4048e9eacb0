package project

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/apilint/apilint/internal/baseline"
	"github.com/apilint/apilint/internal/cache"
	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/upward"
	"github.com/apilint/apilint/internal/usertext"
)

// Stamp returns a digest of this program and of every file, other than source,
// that can change a finding in the main modules of the working directory.
//
// go vet and golangci-lint cache findings without knowing that we read those
// files. Each can be made to put a string of ours into its keys.
func Stamp(ctx context.Context) (string, error) {
	executable, err := cache.Executable()
	if err != nil {
		return "", err
	}
	env, err := gomod.ReadEnv(ctx, "")
	if err != nil {
		return "", err
	}
	modules, err := env.MainDirs()
	if err != nil {
		return "", err
	}
	var h cache.Hash
	h.AddKey(executable)
	for _, module := range modules {
		for _, path := range settingsFiles(module) {
			// A file that cannot be read is reported by whichever package it applies to.
			if content, err := usertext.ReadFile(path, maxBaselineMiB); !errors.Is(err, fs.ErrNotExist) {
				h.Add(path, string(content), fmt.Sprint(err))
			}
		}
	}
	key := h.Key()
	return hex.EncodeToString(key[:]), nil
}

// settingsFiles returns the places in and above a module where such a file may be.
func settingsFiles(module string) []string {
	names := append([]string{baseline.FileName}, configNames...)
	paths := []string{filepath.Join(module, "go.mod"), gomod.VendorList(module)}
	for dir := range upward.Dirs(filepath.Dir(module)) {
		paths = append(paths, gomod.VendorList(dir))
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	// The separator makes the walk follow a module folder that is a link.
	_ = filepath.WalkDir(module+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // the go command cannot read packages there either
		case entry.IsDir() && (entry.Name() == ".git" || path == filepath.Join(module, "vendor")):
			return filepath.SkipDir
		case slices.Contains(names, entry.Name()):
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
