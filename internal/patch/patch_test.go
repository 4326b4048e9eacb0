package patch

import (
	"strings"
	"testing"

	"github.com/apilint/apilint/internal/finding"
)

func replacing(src string, oldAndNew ...string) *finding.Fix {
	fix := new(finding.Fix)
	for i := 0; i < len(oldAndNew); i += 2 {
		start := strings.Index(src, oldAndNew[i])
		fix.Edits = append(fix.Edits, finding.Edit{Start: start, End: start + len(oldAndNew[i]), Text: oldAndNew[i+1]})
	}
	return fix
}

func apply(t *testing.T, src string, fixes ...*finding.Fix) (string, int) {
	t.Helper()
	fixed, applied, err := Apply([]byte(src), fixes)
	if err != nil {
		t.Fatal(err)
	}
	return string(fixed), applied
}

func TestSharedEditsMergeAndOverlappingFixesWait(t *testing.T) {
	const src = "one two three four"
	got, applied := apply(t, src, replacing(src, "one", "1", "two", "2"), replacing(src, "one", "1"), replacing(src, "wo three", "x", "four", "4"))
	if got != "1 2 three four" || applied != 2 {
		t.Errorf("got %q from %d fixes", got, applied)
	}
}

func TestFormattingIsKeptButNotImposed(t *testing.T) {
	const (
		clean = "package p\n\nvar (\n\ta = 1  // first\n\tb = 22 // second\n)\n"
		want  = "package p\n\nvar (\n\ta = 333 // first\n\tb = 22  // second\n)\n"
	)
	for name, save := range map[string]func(string) string{
		"plain":   func(s string) string { return s },
		"windows": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
	} {
		if got, _ := apply(t, save(clean), replacing(save(clean), "1", "333")); got != save(want) {
			t.Errorf("%s: got %q, want %q", name, got, save(want))
		}
	}
	for _, untidy := range []string{clean + "var  c int\n", strings.Replace(clean, "\n", "\r\n", 1)} {
		if got, _ := apply(t, untidy, replacing(untidy, "1", "333")); got != strings.Replace(untidy, "1", "333", 1) {
			t.Errorf("%q became %q", untidy, got)
		}
	}
}

// Two fixes are each applied whole or not at all, and never both if they overlap.
func FuzzApply(f *testing.F) {
	f.Add("abcdefgh", uint8(0), uint8(3), uint8(2), uint8(3))
	f.Add("abcdefgh", uint8(4), uint8(0), uint8(4), uint8(2))
	f.Add("", uint8(0), uint8(0), uint8(9), uint8(9))
	f.Fuzz(func(t *testing.T, text string, startA, lengthA, startB, lengthB uint8) {
		src := "@" + strings.NewReplacer("<", "", ">", "").Replace(text) // never Go, so never formatted
		edit := func(start, length uint8, text string) finding.Edit {
			from := min(int(start), len(src))
			return finding.Edit{Start: from, End: min(from+int(length), len(src)), Text: text}
		}
		a, b := edit(startA, lengthA, "<"), edit(startB, lengthB, ">")
		got, applied := apply(t, src, &finding.Fix{Edits: []finding.Edit{a}}, &finding.Fix{Edits: []finding.Edit{b}})
		wantLength, marks := len(src), 0
		for _, e := range []finding.Edit{a, b} {
			if strings.Contains(got, e.Text) {
				wantLength, marks = wantLength+1-(e.End-e.Start), marks+1
			}
		}
		overlap := a.Start < b.End && b.Start < a.End
		if len(got) != wantLength || marks != applied || (applied == 1) != overlap {
			t.Errorf("%q with %v and %v became %q, from %d fixes", src, a, b, got, applied)
		}
	})
}
