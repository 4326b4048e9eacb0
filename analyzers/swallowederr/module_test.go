package swallowederr_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/apilint/apilint/analyzers/swallowederr"
	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

const loggedAndMasked = `package app

import (
	"context"
	"log"
)

func Run(ctx context.Context, work func() error) error {
	if err := work(); err != nil {
		log.Printf("working: %v", err)
		return nil
	}
	return work()
}
`

// TestModule checks what depends on go.mod. The package imports none of the
// requirements, so the go command needs none of them.
func TestModule(t *testing.T) {
	t.Parallel()
	const (
		klog     = "require (\n\tk8s.io/klog/v2 v2.130.1\n\tgithub.com/go-logr/logr v1.4.2\n)\n"
		recent   = "require k8s.io/apimachinery v0.31.0\n"
		handlers = "k8s.io/apimachinery/pkg/util/runtime\n"
		vendored = "# k8s.io/apimachinery v0.31.0\n## explicit\nk8s.io/apimachinery/pkg/types\n"
	)
	for _, test := range []struct {
		name, requires, vendor string
		kinds                  map[string]bool
		want                   string // the end of the only message
		fix                    bool
	}{
		{name: "no handler", want: "why it does not matter"},
		{name: "logged is off", requires: recent, kinds: map[string]bool{"logged": false}, want: "why it does not matter"},
		{name: "first with a context", requires: recent + klog, want: "HandleErrorWithContext(ctx, ...)", fix: true},
		{name: "last without", requires: "require k8s.io/apimachinery v0.30.14\n" + klog, want: "HandleError", fix: true},
		{name: "pinned lower", requires: recent + klog + "replace k8s.io/apimachinery => k8s.io/apimachinery v0.29.0\n", want: "HandleError", fix: true},
		{name: "before klog v2", requires: "require k8s.io/apimachinery v0.18.0\nrequire k8s.io/klog v1.0.0\n", want: "HandleError", fix: true},
		{name: "klog is not required", requires: recent, want: "(ctx, ...)"},
		{name: "vendored", requires: recent + klog, vendor: vendored + handlers, want: "(ctx, ...)", fix: true},
		{name: "not vendored", requires: recent + klog, vendor: vendored, want: "(ctx, ...)"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			files := map[string]string{"go.mod": "module example.com/app\n\ngo 1.24\n\n" + test.requires, "app.go": loggedAndMasked}
			if test.vendor != "" {
				files["vendor/modules.txt"] = test.vendor +
					"# github.com/go-logr/logr v1.4.2\n## explicit\n# k8s.io/klog/v2 v2.130.1\n## explicit\n"
			}
			options := swallowederr.Options{Common: option.Common{Kinds: test.kinds}}
			results := analysistest.Run(noExpectations{}, writeModule(t, files), options.Rule().Analyzer(rule.Project{UnsafeFixes: true}), ".")
			if len(results) != 1 || len(results[0].Diagnostics) != 1 {
				t.Fatalf("want one package with one finding, got %v", results)
			}
			got := results[0].Diagnostics[0]
			if !strings.HasSuffix(got.Message, test.want) || (len(got.SuggestedFixes) > 0) != test.fix {
				t.Errorf("got %q with %d fixes, want %q at the end and fix = %t", got.Message, len(got.SuggestedFixes), test.want, test.fix)
			}
		})
	}
}

// noExpectations lets analysistest run on code that has no "want" comments.
type noExpectations struct{}

func (noExpectations) Errorf(string, ...any) {}

func writeModule(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
