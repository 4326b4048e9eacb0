package driver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/apilint/apilint/internal/finding"
)

func TestAnEditReachesOnlyThePackagesThatSeeItsTypes(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("APILINT_CACHE", t.TempDir())
	write := func(name, content string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const api = "// +groupName=m\npackage v1\nimport p %q\ntype T struct{ N p.N `json:\"n\"` }\n"
	write("go.mod", "module m\ngo 1.24\n")
	write("unit/a.go", "package unit\ntype N int32\n")
	write("shows/a.go", "package shows\nimport \"m/unit\"\ntype N unit.N\n")
	write("hides/a.go", "package hides\nimport \"m/unit\"\ntype N int32\nfunc F() { _ = unit.N(0) }\n")
	write("near/v1/a.go", fmt.Sprintf(api, "m/shows"))
	write("far/v1/a.go", fmt.Sprintf(api, "m/hides"))
	lint(t, dir)

	write("unit/a.go", "package unit\ntype N uint8\n")
	result := lint(t, dir)
	var cached []string
	for _, p := range result.Packages {
		if p.Cached {
			cached = append(cached, p.ID)
		}
	}
	if found := finding.All(result.Reports()); len(found) != 1 || !slices.Equal(cached, []string{"m/far/v1"}) {
		t.Errorf("got findings %v and cached packages %v; want one in near/v1, and only far/v1", found, cached)
	}

	// Now the other one shows it too.
	write("hides/a.go", "package hides\nimport \"m/unit\"\ntype N unit.N\n")
	lint(t, dir)
	write("unit/a.go", "package unit\ntype N int32\n")
	if found := finding.All(lint(t, dir).Reports()); len(found) != 0 {
		t.Errorf("stale findings: %v", found)
	}
}
