package baseline

import (
	"bytes"
	"testing"
)

const annotated = `# Opening words.
version 1
"a b/#1.go" doccomment/typo größe 0000000000000001
# Shipped in v1.2.
api/v1/types.go intwidth/platform Order.Items 00000000000000ff # ask first
# Closing words.
`

func TestRewritingKeepsEverything(t *testing.T) {
	b, err := Parse("baseline", []byte(annotated))
	if err != nil {
		t.Fatal(err)
	}
	if len(b.Entries) != 2 || b.Entries[0].File != "a b/#1.go" || string(b.format()) != annotated {
		t.Errorf("got %+v, written as:\n%s", b.Entries, b.format())
	}
}

func TestAnyLineEndIsRead(t *testing.T) {
	for _, end := range []string{"\r\n", "\r"} {
		if b, err := Parse("baseline", bytes.ReplaceAll([]byte(annotated), []byte("\n"), []byte(end))); err != nil || len(b.Entries) != 2 {
			t.Errorf("%q: got %+v, %v", end, b, err)
		}
	}
}

// Whatever is accepted is written in a form that reads back the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{annotated, "", "\uFEFF# \xfe", "\uFEFFversion 1\r\n", "version 1\n\"\" a/b \"\\n\" 0123456789abcdef", "a.go a/b c 0123456789abcdef"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := Parse("baseline", data)
		if err != nil {
			return
		}
		second, err := Parse("baseline", first.format())
		if err != nil || len(second.Entries) != len(first.Entries) || !bytes.Equal(second.format(), first.format()) {
			t.Errorf("%q was written as %q, which does not read back: %v", data, first.format(), err)
		}
	})
}
