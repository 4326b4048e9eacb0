package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apilint/apilint"
)

// storedModule holds a config and a baseline as the first release wrote them.
const storedModule = "testdata/stored"

func TestStoredFilesKeepWorking(t *testing.T) {
	w := newWorkplace(t, inRepository(storedModule))
	stdout, stderr, err := w.run("apilint")
	if err != nil || stdout != "" || !strings.HasSuffix(stderr, " hidden by the baseline\n") {
		t.Errorf("the baseline must hide every finding and have no stale entry: %v\n%s%s", err, stdout, stderr)
	}
	stored := must(os.ReadFile(filepath.Join(w.dir, ".apilint-baseline")))(t)
	for _, rule := range apilint.RuleNames() {
		for _, kind := range apilint.KindNames(rule) {
			if !bytes.Contains(stored, []byte(" "+rule+"/"+kind+" ")) {
				t.Errorf("no stored fingerprint for %s/%s; add such a mistake to %s", rule, kind, storedModule)
			}
		}
	}
}
