package vet

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/finding"
)

// The go command caches a unit exactly when its vetx file is written.
func TestWhichUnitsAreCached(t *testing.T) {
	const (
		main126, required126 = `{"ModulePath": "m"}`, `{"ModulePath": "m", "ModuleVersion": "v1.0.0"}`
		main127, required127 = `{"Module": {"Main": true}}`, `{"Module": {"Version": "v1.0.0"}}`
		dependency           = `{"VetxOnly": true}`
	)
	clean, dirty, consulting := finding.Report{}, finding.Report{Findings: []finding.Finding{{}}}, finding.Report{Consulted: []string{"elsewhere"}}
	for _, c := range []struct {
		goVersion, unit string
		report          finding.Report
		want            bool
	}{
		{"go1.26.8", main126, clean, true},
		{"go1.26.8", main126, dirty, false},
		{"go1.26.8", main126, consulting, false},
		{"go1.26.8", required126, clean, false},
		{"go1.26.8", dependency, clean, false},
		{"go1.27.3", main127, dirty, true},
		{"go1.27.3", required127, clean, false},
		{"go1.27.3", dependency, clean, true},
	} {
		t.Setenv("GOVERSION", c.goVersion)
		if got := cached(t, c.unit, &c.report); got != c.want {
			t.Errorf("%s, %s, %+v: cached is %v", c.goVersion, c.unit, c.report, got)
		}
	}
}

func cached(t *testing.T, unitJSON string, report *finding.Report) bool {
	dir := t.TempDir()
	u := unit{VetxOutput: filepath.Join(dir, "vet.out")}
	if err := json.Unmarshal([]byte(unitJSON), &u); err != nil {
		t.Fatal(err)
	}
	config, err := json.Marshal(u)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "vet.cfg")
	if err := os.WriteFile(path, config, 0o600); err != nil {
		t.Fatal(err)
	}
	rule := &analysis.Analyzer{RunDespiteErrors: true, Run: func(*analysis.Pass) (any, error) { return report, nil }}
	tool := Tool{Stdout: io.Discard, SuiteFor: func(string, Options) (*analyze.Suite, error) {
		return &analyze.Suite{Analyzers: []*analysis.Analyzer{rule}}, nil
	}}
	if failure := tool.Run(t.Context(), []string{"-json", path}); failure != nil {
		t.Fatal(failure)
	}
	_, err = os.Stat(u.VetxOutput)
	return err == nil
}
