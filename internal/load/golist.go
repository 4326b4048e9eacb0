package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/tool"
)

// A listing is the go command's answer.
type listing struct {
	Packages    []*listed
	Unmatched   []string // patterns
	WithImports bool
}

// listed is a package as "go list -json" describes it.
type listed struct {
	ImportPath, Name, Dir     string
	GoFiles, CgoFiles         []string
	TestGoFiles, XTestGoFiles []string
	IgnoredGoFiles            []string
	Imports                   []string          // resolved
	ImportMap                 map[string]string // from source spelling, where that differs
	DepOnly                   bool
	Module                    *listedModule
	Error                     *listedError
}

type listedModule struct {
	Dir, GoMod, GoVersion string
	Main                  bool
}

type listedError struct {
	Pos, Err    string
	ImportStack []string
}

// sources returns the paths of the files that importers see.
func (p *listed) sources() []string { return p.paths(p.GoFiles, p.CgoFiles) }

// allFiles adds the tests to the sources.
func (p *listed) allFiles() []string {
	return p.paths(p.GoFiles, p.CgoFiles, p.TestGoFiles, p.XTestGoFiles)
}

func (p *listed) paths(names ...[]string) []string {
	paths := slices.Concat(names...)
	for i, name := range paths {
		paths[i] = filepath.Join(p.Dir, name)
	}
	return paths
}

func (l *Loader) goList(ctx context.Context, files overlay.Overlay, withImports bool) (*listing, error) {
	patterns, err := l.expandPatterns(files)
	if err != nil {
		return nil, err
	}
	args := l.listArgs(withImports)
	if len(files) > 0 {
		dir, err := os.MkdirTemp("", "apilint-overlay-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir) //nolint:errcheck // a leftover temporary folder harms nothing
		path, err := files.Save(dir)
		if err != nil {
			return nil, err
		}
		args = append(args, "-overlay="+path)
	}
	// Building the module index costs more than one listing saves by it, and we
	// cache the listing. The command is short-lived, so it need not collect often.
	env := []string{"GODEBUG=" + strings.TrimPrefix(os.Getenv("GODEBUG")+",goindex=0", ","), "GOGC=400"}
	stdout, stderr, err := tool.Command{Dir: l.config.Dir, Env: env}.Run(ctx, "go", slices.Concat(args, []string{"--"}, patterns.all())...)
	if err != nil {
		return nil, err
	}
	result := &listing{WithImports: withImports, Unmatched: patterns.unmatched(stderr)}
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); decoder.More(); {
		pkg := new(listed)
		if err := decoder.Decode(pkg); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		result.Packages = append(result.Packages, pkg)
	}
	return result, nil
}

func (l *Loader) listArgs(withImports bool) []string {
	// Naming the fields spares the go command from working out the others.
	var fields []string
	for field := range reflect.TypeFor[listed]().Fields() {
		fields = append(fields, field.Name)
	}
	args := append([]string{"list", "-e", "-json=" + strings.Join(fields, ",")}, l.buildFlags()...)
	if withImports {
		return append(args, "-deps")
	}
	return append(args, "-find")
}

func (l *Loader) buildFlags() []string {
	flags := []string{"-buildvcs=false", "-pgo=off"}
	if l.config.Tags != "" {
		flags = append(flags, "-tags="+l.config.Tags)
	}
	return flags
}
