package safefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReplaceRefusesWhatOthersChanged(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := Replace(path, nil, []byte("theirs")); err != nil {
		t.Fatal(err)
	}
	for _, read := range [][]byte{[]byte("older"), nil} {
		err := Replace(path, read, []byte("ours"))
		if content, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "changed while") || string(content) != "theirs" {
			t.Errorf("having read %q: got error %v and content %q", read, err, content)
		}
	}
}
