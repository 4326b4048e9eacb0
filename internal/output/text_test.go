package output

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apilint/apilint/internal/finding"
)

func TestTerminalMarksTheSpan(t *testing.T) {
	dir := t.TempDir()
	path, line := filepath.Join(dir, "a.go"), "\tf(\"面\", wrong) // \x1b[2J"
	if err := os.WriteFile(path, []byte("package a\r\n"+line+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	column := strings.Index(line, "wrong") + 1
	doc := Document{WorkDir: dir, Terminal: true, Findings: []finding.Finding{
		{Location: finding.Location{File: path, Line: 2, Column: column}, EndColumn: column + 5, Rule: "r", Message: "m"},
	}}
	var plain, coloured strings.Builder
	err := Text.Print(&plain, doc)
	if want := "a.go:2:11: m (r)\n    f(\"面\", wrong) // \\x1b[2J\n            ^^^^^\n"; err != nil || plain.String() != want {
		t.Errorf("got %q, want %q (%v)", plain.String(), want, err)
	}
	doc.Colour = true
	if err := Text.Print(&coloured, doc); err != nil || !strings.Contains(coloured.String(), "\x1b[1;31m^^^^^\x1b[0m") {
		t.Errorf("got %q (%v)", coloured.String(), err)
	}
}

func TestJobSummaryStaysUnderGitHubsLimit(t *testing.T) {
	doc := Document{Findings: make([]finding.Finding, 3000)}
	for i := range doc.Findings {
		doc.Findings[i].Message = strings.Repeat("x", 500)
	}
	if summary := jobSummary("", doc); len(summary) >= 1<<20 || !strings.Contains(summary, "no room for the other") {
		t.Errorf("the summary has %d bytes and ends in %q", len(summary), summary[len(summary)-80:])
	}
}
