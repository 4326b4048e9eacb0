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
	return env, nil
}

// InWorkspace reports whether a go.work file is in effect.
func (e Env) InWorkspace() bool { return e.GOWORK != "" && e.GOWORK != "off" }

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
