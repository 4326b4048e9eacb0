package gomod

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"

	"github.com/apilint/apilint/internal/tool"
)

// Env holds the go command's settings that decide which files make a package.
type Env struct {
	GOVERSION, GOROOT, GOPATH, GOMODCACHE  string
	GOMOD, GOWORK, GO111MODULE, GOFLAGS    string
	GOOS, GOARCH, GOEXPERIMENT, GOFIPS140  string
	GO386, GOAMD64, GOARM, GOARM64, GOMIPS string
	GOMIPS64, GOPPC64, GORISCV64, GOWASM   string
	CgoEnabled                             string `json:"CGO_ENABLED"`
}

// ReadEnv asks the go command for its settings in dir. It names each one,
// since "go env" alone also runs the C compiler.
func ReadEnv(ctx context.Context, dir string) (Env, error) {
	args := []string{"env", "-json"}
	for field := range reflect.TypeFor[Env]().Fields() {
		args = append(args, cmp.Or(field.Tag.Get("json"), field.Name))
	}
	var env Env
	out, _, err := tool.Command{Dir: dir}.Run(ctx, "go", args...)
	if err != nil {
		return env, err
	}
	if err := json.Unmarshal(out, &env); err != nil {
		return env, fmt.Errorf("reading the output of go env: %w", err)
	}
	// go list accepts any word, and would leave out every platform's files.
	if !isPlatform(env.GOOS) || !isPlatform(env.GOARCH) {
		return env, fmt.Errorf("unknown GOOS/GOARCH pair %s/%s; go tool dist list shows the known ones", env.GOOS, env.GOARCH)
	}
	return env, nil
}

// InWorkspace reports whether a go.work file is in effect.
func (e Env) InWorkspace() bool { return e.GOWORK != "" && e.GOWORK != "off" }

// OutsideModules reports whether the go command looked for a module and found none.
func (e Env) OutsideModules() bool { return e.GOMOD == os.DevNull && !e.InWorkspace() }

// MainDirs returns the folders of the main modules.
func (e Env) MainDirs() ([]string, error) {
	switch {
	case e.InWorkspace():
		return WorkspaceDirs(e.GOWORK, os.ReadFile)
	case e.GOMOD == "" || e.GOMOD == os.DevNull:
		return nil, nil
	}
	return []string{filepath.Dir(e.GOMOD)}, nil
}
