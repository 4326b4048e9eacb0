package main

import (
	"fmt"
	"go/doc/comment"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// exampleImports are the packages that a rule's help may use without saying so.
var exampleImports = map[string]string{
	"context": "context", "errors": "errors", "fmt": "fmt", "http": "net/http", "log": "log", "os": "os", "strings": "strings",
	"admission":   "k8s.io/apiserver/pkg/admission",
	"apierrors":   "k8s.io/apimachinery/pkg/api/errors",
	"authorizer":  "k8s.io/apiserver/pkg/authorization/authorizer",
	"cache":       "k8s.io/client-go/tools/cache",
	"corev1":      "k8s.io/api/core/v1",
	"field":       "k8s.io/apimachinery/pkg/util/validation/field",
	"klog":        "k8s.io/klog/v2",
	"metav1":      "k8s.io/apimachinery/pkg/apis/meta/v1",
	"rest":        "k8s.io/apiserver/pkg/registry/rest",
	"runtime":     "k8s.io/apimachinery/pkg/runtime",
	"utilerrors":  "k8s.io/apimachinery/pkg/util/errors",
	"utilruntime": "k8s.io/apimachinery/pkg/util/runtime",
}

// Each rule's bad example compiles and is reported, and its good one is clean.
func TestExamplesInTheHelp(t *testing.T) {
	w := newWorkplace(t, t.TempDir())
	for _, name := range []string{"go.mod", "go.sum"} {
		must(0, os.WriteFile(filepath.Join(w.dir, name), must(os.ReadFile(inRepository(storedModule+"/"+name)))(t), 0o600))(t)
	}
	for _, rule := range allRules() {
		for _, label := range []string{"Bad", "Good"} {
			dir := filepath.Join(w.dir, rule.Name, label, "v1")
			must(0, os.MkdirAll(dir, 0o700))(t)
			must(0, os.WriteFile(filepath.Join(dir, "example.go"), exampleFile(t, rule.Doc, label), 0o600))(t)
		}
	}
	findings := must(w.standalone())(t)
	for _, rule := range allRules() {
		if !slices.ContainsFunc(findings, func(line string) bool {
			return strings.HasPrefix(line, rule.Name+"/Bad/") && strings.HasSuffix(line, "("+rule.Name+")")
		}) {
			t.Errorf("the bad example of %s is not reported", rule.Name)
		}
	}
	for _, line := range findings {
		if strings.Contains(line, "/Good/") {
			t.Errorf("a good example is reported: %s", line)
		}
	}
}

func exampleFile(t *testing.T, doc, label string) []byte {
	_, rest, _ := strings.Cut(doc, "\n"+label+":\n")
	blocks := new(comment.Parser).Parse(label + ":\n" + rest).Content
	if len(blocks) < 2 {
		t.Fatalf("no %s example in:\n%s", label, doc)
	}
	code := blocks[1].(*comment.Code).Text
	file := []byte("// +groupName=example.com\npackage v1\n\n")
	for name, path := range exampleImports {
		if regexp.MustCompile(`[^.\w]` + name + `\.[A-Z]`).MatchString(code) {
			file = fmt.Appendf(file, "import %s %q\n", name, path)
		}
	}
	return append(file, "\n"+code...)
}
