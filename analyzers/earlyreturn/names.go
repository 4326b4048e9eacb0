package earlyreturn

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// words splits an identifier: "parseURL_v2" has parse, URL, v and 2.
func words(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		letters := []rune(name)
		start := 0
		for i := 1; i <= len(letters); i++ {
			if i < len(letters) && !startsWord(letters, i) {
				continue
			}
			if !yield(string(letters[start:i])) {
				return
			}
			start = i
		}
	}
}

func startsWord(letters []rune, i int) bool {
	previous, current := letters[i-1], letters[i]
	if !unicode.IsLetter(previous) || !unicode.IsLetter(current) {
		return true
	}
	endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
	return unicode.IsUpper(current) && (unicode.IsLower(previous) || endsAcronym)
}

// hasWord reports whether an identifier has one of the lower-case words.
func hasWord(name string, wanted ...string) bool {
	for word := range words(name) {
		if slices.ContainsFunc(wanted, func(w string) bool { return strings.EqualFold(w, word) }) {
			return true
		}
	}
	return false
}

// The body of another package's function is out of sight, so Go's naming
// conventions have to say what it does.

func namesCheck(name string) bool {
	return hasWord(name, "validate", "validates", "validation", "validator", "valid", "check", "verify")
}

func namesParser(name string) bool {
	return hasWord(name, "parse", "compile", "unmarshal", "decode", "atoi", "unquote", "split", "match", "as", "new", "from")
}

func namesConstructor(name string) bool {
	return hasWord(name, "err", "error", "errorf", "wrap", "wrapf", "invalid", "forbidden", "fail", "failure")
}

func namesStore(name string) bool {
	return hasWord(name, "insert", "add", "append", "put", "push", "set", "store", "delete")
}

func namesLog(name string) bool {
	return hasWord(name, "log", "logf", "print", "printf", "println", "debug", "debugf", "info", "infof", "warn", "warnf", "warning", "warningf", "error", "errorf")
}

func namesFeatureGate(name string) bool {
	return hasWord(name, "feature", "features", "featuregate", "gate", "gates")
}

func namesBudget(name string) bool { return hasWord(name, "budget", "cost") }
