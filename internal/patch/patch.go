// Package patch applies fixes to the bytes of one file.
package patch

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/usertext"
)

// Apply returns content with the fixes applied, and how many that was. A fix
// that overlaps an earlier one is left out whole.
func Apply(content []byte, fixes []*finding.Fix) (fixed []byte, applied int, err error) {
	edits, applied := merge(fixes)
	if fixed, err = udiff.ApplyBytes(content, edits); err != nil {
		return nil, 0, err
	}
	return keepFormatted(content, fixed), applied, nil
}

func merge(fixes []*finding.Fix) (edits []udiff.Edit, applied int) {
	rejected := overlapping(fixes)
	seen := map[finding.Edit]bool{}
	for i, fix := range fixes {
		if rejected[i] {
			continue
		}
		applied++
		for _, edit := range fix.Edits {
			if !seen[edit] {
				seen[edit] = true
				edits = append(edits, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
			}
		}
	}
	return edits, applied
}

// overlapping returns the indexes of the fixes to leave out so that no two
// different edits overlap.
func overlapping(fixes []*finding.Fix) map[int]bool {
	type owned struct {
		finding.Edit
		fix int
	}
	var all []owned
	for i, fix := range fixes {
		for _, edit := range fix.Edits {
			all = append(all, owned{edit, i})
		}
	}
	slices.SortStableFunc(all, func(a, b owned) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	rejected := map[int]bool{}
	var last finding.Edit
	for _, edit := range all {
		switch {
		case rejected[edit.fix]:
		case edit.Start < last.End && edit.Edit != last:
			rejected[edit.fix] = true
		default:
			last = edit.Edit
		}
	}
	return rejected
}

// keepFormatted formats after if before was formatted. An edit can upset the
// alignment of its neighbours, which no fix is in a position to see.
func keepFormatted(before, after []byte) []byte {
	if formatted, ok := formatLike(before, before); !ok || !bytes.Equal(formatted, before) {
		return after
	}
	if formatted, ok := formatLike(before, after); ok {
		return formatted
	}
	return after
}

// formatLike runs gofmt on src, and gives the result the line ends and the
// byte order mark of model, which gofmt would drop.
func formatLike(model, src []byte) ([]byte, bool) {
	bom, lf, crlf := []byte(usertext.ByteOrderMark), []byte("\n"), []byte("\r\n")
	formatted, err := format.Source(bytes.ReplaceAll(bytes.TrimPrefix(src, bom), crlf, lf))
	if bytes.Contains(model, crlf) {
		formatted = bytes.ReplaceAll(formatted, lf, crlf)
	}
	if bytes.HasPrefix(model, bom) {
		formatted = append(bom, formatted...)
	}
	return formatted, err == nil
}

// A Change is a file before and after its fixes.
type Change struct {
	Path          string
	Before, After []byte
	Fixes         int
}

// Changes applies the offered fixes of findings, which must be in order, to
// the files that readFile gives.
func Changes(findings []finding.Finding, readFile func(string) ([]byte, error)) ([]Change, error) {
	var paths []string
	fixes := map[string][]*finding.Fix{}
	for _, f := range findings {
		if f.Fix.Offered() {
			paths = append(paths, f.File)
			fixes[f.File] = append(fixes[f.File], f.Fix)
		}
	}
	var changes []Change
	for _, path := range slices.Compact(paths) {
		before, err := readFile(path)
		if err != nil {
			return nil, err
		}
		after, applied, err := Apply(before, fixes[path])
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
