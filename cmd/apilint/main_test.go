package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/apilint/apilint/internal/tool"
	_ "github.com/apilint/apilint/plugin" // so that go test's cache sees edits to it
)

// TestMain puts this test binary on the PATH as apilint.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"apilint": main}) }

// inRepository returns the absolute path of something in this checkout.
func inRepository(path string) string {
	absolute, err := filepath.Abs(filepath.Join("..", "..", filepath.FromSlash(path)))
	if err != nil {
		panic(err)
	}
	return absolute
}

// goEnv gives a child with a home folder of its own this user's Go settings.
var goEnv = sync.OnceValues(func() ([]string, error) {
	names := []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOSUMDB", "GONOSUMDB", "GOTOOLCHAIN"}
	out, _, err := tool.Command{}.Run(context.Background(), "go", append([]string{"env"}, names...)...)
	if err != nil {
		return nil, err
	}
	env := []string{"GOFLAGS=-buildvcs=false", "GORACE=atexit_sleep_ms=0"}
	for i, value := range strings.Split(string(out), "\n")[:len(names)] {
		env = append(env, names[i]+"="+value)
	}
	return env, nil
})

// golangciLint builds the real golangci-lint with the plugin, into bin/ where
// the next run finds it up to date.
var golangciLint = sync.OnceValues(func() (string, error) {
	dir := inRepository("bin")
	_, _, err := tool.Command{Dir: inRepository("tools/golangci-lint")}.Run(context.Background(), "go", "build", "-o", dir+string(os.PathSeparator), ".")
	if err != nil {
		return "", fmt.Errorf("building golangci-lint: %w", err)
	}
	return filepath.Join(dir, "golangci-lint"), nil
})

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
