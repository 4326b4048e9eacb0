package apilint_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/apilint/apilint"
	"github.com/apilint/apilint/internal/help"
	"github.com/apilint/apilint/internal/tool"
)

var update = flag.Bool("update", false, "rewrite the generated files in docs/")

func keepCurrent(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is out of date; run: go test . -run Generated -update", path)
	}
}

func TestGeneratedRulesPage(t *testing.T) {
	page := "<!-- Generated from analyzers/*/doc.go by: go test . -run Generated -update -->\n\n# Rules\n\n" +
		"`apilint explain RULE` prints the same text. Every rule skips generated files and files outside the build,\n" +
		"and takes the [common options](configuration.md#options-of-every-rule).\n"
	for _, rule := range defaultAnalyzers(t) {
		page += fmt.Sprintf("\n## %s\n\n%s", rule.Name, help.Markdown(strings.Replace(rule.Doc, help.Summary(rule.Doc), "Reports that "+help.Summary(rule.Doc)+".", 1)))
	}
	keepCurrent(t, "docs/rules.md", page)
}

func TestGeneratedSchema(t *testing.T) {
	schema, _, err := tool.Command{Dir: "tools/schema"}.Run(t.Context(), "go", "run", ".")
	if err != nil {
		t.Fatal(err)
	}
	keepCurrent(t, "docs/apilint.schema.json", string(schema))
}

func TestHelpNamesEveryKind(t *testing.T) {
	for _, rule := range defaultAnalyzers(t) {
		for _, kind := range apilint.KindNames(rule.Name) {
			if !strings.Contains(rule.Doc, "- "+kind+":") {
				t.Errorf("the help of %s does not list the kind %s", rule.Name, kind)
			}
		}
	}
}

func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "README.md", "CHANGELOG.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

func TestDocumentedConfigsAreValid(t *testing.T) {
	config := regexp.MustCompile("(?s)```yaml\n((?:# \\.apilint\\.yaml|rules:).*?)```")
	count := 0
	for path, text := range manual(t) {
		for _, match := range config.FindAllStringSubmatch(text, -1) {
			count++
			if _, err := apilint.ParseConfig(path, []byte(match[1])); err != nil {
				t.Error(err)
			}
		}
	}
	if count < len(apilint.RuleNames()) {
		t.Errorf("found only %d configs", count)
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(?:#([\w-]+))?\)`)
	for path, text := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target := filepath.Join(filepath.Dir(path), match[1])
			_, err := os.Stat(target)
			content, _ := os.ReadFile(target)
			heading := regexp.MustCompile(`(?mi)^#+ ` + strings.ReplaceAll(match[2], "-", ".") + `$`)
			if err != nil || match[2] != "" && !heading.Match(content) {
				t.Errorf("%s: broken link %s", path, match[0])
			}
		}
	}
}
