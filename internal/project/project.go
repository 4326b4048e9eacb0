// Package project finds the config and the baseline that apply to a package,
// and builds the suite that they describe. Every host finds them this way.
package project

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/apilint/apilint"
	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/baseline"
	"github.com/apilint/apilint/internal/upward"
	"github.com/apilint/apilint/internal/usertext"
)

const (
	maxConfigMiB   = 1
	maxBaselineMiB = 64
)

var configNames = []string{".apilint.yaml", ".apilint.yml"}

// A Finder finds the project of each package. Its zero value uses the files
// alone. It is safe for concurrent use.
type Finder struct {
	Config      *apilint.Config // used in place of any config file
	Rules       []string        // if set, the only rules to run
	UnsafeFixes bool

	mu       sync.Mutex
	projects map[files]func() (*Project, error)
}

// A Project is what applies to a package.
type Project struct {
	analyze.Suite
	Baseline *baseline.Baseline // empty, with no path, if there is none
}

// files are the paths that make a project. Either may be empty.
type files struct{ config, baseline string }

// Find returns the project of the package in dir.
func (f *Finder) Find(dir string) (*Project, error) {
	var found files
	var err error
	if f.Config == nil {
		if found.config, err = nearest(dir, configNames...); err != nil {
			return nil, err
		}
	}
	if found.baseline, err = nearest(dir, baseline.FileName); err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.projects == nil {
		f.projects = map[files]func() (*Project, error){}
	}
	if f.projects[found] == nil {
		f.projects[found] = sync.OnceValues(func() (*Project, error) { return f.open(found) })
	}
	return f.projects[found]()
}

// Suite returns the analyzers for the package in dir.
func (f *Finder) Suite(dir string) (*analyze.Suite, error) {
	project, err := f.Find(dir)
	if err != nil {
		return nil, err
	}
	return &project.Suite, nil
}

// nearest returns the first file with one of the names at or above dir, or "".
func nearest(dir string, names ...string) (string, error) {
	for dir := range upward.Dirs(dir) {
		var found []string
		for _, name := range names {
			// A link to nowhere counts, so that reading it fails.
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				found = append(found, filepath.Join(dir, name))
			} else if errors.Is(err, fs.ErrPermission) {
				return "", err
			}
		}
		if len(found) > 1 {
			return "", fmt.Errorf("both %s and %s exist; keep one", found[0], found[1])
		}
		if len(found) == 1 {
			return found[0], nil
		}
	}
	return "", nil
}

func (f *Finder) open(found files) (*Project, error) {
	config, configErr := f.config(found.config)
	accepted, baselineErr := readBaseline(found.baseline)
	if err := errors.Join(configErr, baselineErr); err != nil {
		return nil, err
	}
	config.Baseline = accepted.Fingerprints()
	analyzers, err := apilint.Analyzers(config)
	if err != nil {
		return nil, err
	}
	key, err := Key(config)
	return &Project{Suite: analyze.Suite{Analyzers: analyzers, Key: key}, Baseline: accepted}, err
}

func (f *Finder) config(path string) (config apilint.Config, err error) {
	if f.Config != nil {
		config = *f.Config
	} else if path != "" {
		if config, err = ReadConfig(path); err != nil {
			return config, err
		}
	}
	config.UnsafeFixes = config.UnsafeFixes || f.UnsafeFixes
	if f.Rules != nil {
		err = config.Rules.Only(f.Rules...)
	}
	return config, err
}

// Key returns a digest of everything in a config.
func Key(config apilint.Config) (string, error) {
	options, err := yaml.Marshal(config)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(options, "%q %q", config.Dir, config.Baseline))), err
}

// ReadConfig reads the config file at an absolute path.
func ReadConfig(path string) (apilint.Config, error) {
	data, err := usertext.ReadFile(path, maxConfigMiB)
	if err != nil {
		return apilint.Config{}, err
	}
	config, err := apilint.ParseConfig(path, data)
	config.Dir = filepath.Dir(path)
	return config, err
}

func readBaseline(path string) (*baseline.Baseline, error) {
	if path == "" {
		return baseline.New(""), nil
	}
	data, err := usertext.ReadFile(path, maxBaselineMiB)
	if err != nil {
		return nil, err
	}
	return baseline.Parse(path, data)
}
