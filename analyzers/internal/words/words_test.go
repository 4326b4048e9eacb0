package words

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"HTTPServer_v2":   "HTTP Server v2",
		"listIDs":         "list IDs",
		"IPv6Only":        "IPv6 Only",
		"äußererRand":     "äußerer Rand",
		"w.replyError(x)": "w reply Error x",
		"__":              "",
	} {
		if got := strings.Join(Split(text), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOnlyWholeWordsMatch(t *testing.T) {
	for name, want := range map[string][3]bool{
		"ValidateName":   {true, true, false},
		"mustValidate2":  {true, false, true},
		"URLValidateAll": {true, false, false},
		"Invalidate":     {},
		"Validated":      {},
		"":               {},
	} {
		if got := [3]bool{Has(name, "validate"), Starts(name, "validate"), Ends(name, "validate")}; got != want {
			t.Errorf("%q: Has, Starts and Ends = %v, want %v", name, got, want)
		}
	}
}
