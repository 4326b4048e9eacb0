package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/apilint/apilint/internal/cache"
	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/load"
	"github.com/apilint/apilint/internal/output"
	"github.com/apilint/apilint/internal/project"
	"github.com/apilint/apilint/internal/upward"
)

// A session is where the two halves of apilint meet: the finder supplies the
// rules, and the driver the packages.
type session struct {
	options
	progress *output.Progress

	workDir string
	finder  project.Finder
	cache   *cache.Cache
	driver  *driver.Driver
}

func (s *session) open(ctx context.Context) (err error) {
	if s.workDir, err = filepath.Abs(s.dir); err != nil {
		return err
	}
	if info, err := os.Stat(s.workDir); err != nil || !info.IsDir() {
		return fmt.Errorf("-C: %s is not a folder", s.dir)
	}
	s.workDir = outOfShortcut(s.workDir)
	s.finder.Rules, s.finder.UnsafeFixes = s.rules, s.unsafeFixes
	if s.config != "" {
		config, err := project.ReadConfig(upward.Absolute(s.workDir, s.config))
		if err != nil {
			return err
		}
		s.finder.Config = &config
	}
	s.cache = cache.Open()
	s.driver, err = driver.New(ctx, driver.Config{
		Config:   load.Config{Dir: s.workDir, Patterns: s.patterns(), Tags: s.tags, Cache: s.cache},
		SuiteFor: s.finder.Suite,
		Progress: s.progress.Update,
	})
	return err
}

// outOfShortcut resolves a link that leads into the middle of a repository, since
// paths must start at its root. Other links stay, as they do for the go command.
func outOfShortcut(dir string) string {
	inRepository := func(dir string) string { return upward.Relative(output.RepositoryRoot(dir), dir) }
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && inRepository(resolved) != inRepository(dir) {
		return resolved
	}
	return dir
}

func (s *session) patterns() []string {
	if len(s.args) == 0 {
		return []string{"./..."}
	}
	return s.args
}
