// Package patch applies fixes to the bytes of one file.
package patch

import (
	"bytes"
	"cmp"
	"go/format"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/usertext"
)

// Apply returns content with the fixes applied, and how many that was. A fix
// that overlaps an earlier one is left out whole.
func Apply(content []byte, fixes []*finding.Fix) (fixed []byte, applied int, err error) {
	merged, applied := Merge(fixes)
	var edits []udiff.Edit
	for _, edit := range merged {
		edits = append(edits, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
	}
	if fixed, err = udiff.ApplyBytes(content, edits); err != nil {
		return nil, 0, err
	}
	return keepFormatted(content, fixed), applied, nil
}

// Merge returns the edits of the fixes that [Apply] would apply, each once, and
// the number of those fixes.
func Merge(fixes []*finding.Fix) (edits []finding.Edit, applied int) {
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
				edits = append(edits, edit)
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
