package patch

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/apilint/apilint/internal/finding"
)

// A Change is a file before and after its fixes.
type Change struct {
	Path          string
	Before, After []byte
	Fixes         int
}

// Changes applies the offered fixes of findings, which must be in order, to
// the files that readFile gives.
func Changes(findings []finding.Finding, readFile func(string) ([]byte, error)) ([]Change, error) {
	offered := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !f.Fix.Offered() })
	var changes []Change
	for inFile := range finding.ByFile(offered) {
		path := inFile[0].File
		var fixes []*finding.Fix
		for _, f := range inFile {
			fixes = append(fixes, f.Fix)
		}
		before, err := readFile(path)
		if err != nil {
			return nil, err
		}
		after, applied, err := Apply(before, fixes)
		if err != nil {
			return nil, fmt.Errorf("fixing %s: %w", path, err)
		}
		if !bytes.Equal(before, after) {
			changes = append(changes, Change{path, before, after, applied})
		}
	}
	return changes, nil
}

// Diff returns the change as a unified diff between two labels.
func (c Change) Diff(from, to string) string {
	// Without the tab, patch and git end a name at its first space.
	if strings.Contains(from, " ") {
		from, to = from+"\t", to+"\t"
	}
	return udiff.Unified(from, to, string(c.Before), string(c.After))
}
