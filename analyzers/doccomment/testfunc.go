package doccomment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// isTest reports whether d is a function that "go test" or a suite runs.
func (d *declaration) isTest() bool {
	_, ok := cutTestPrefix(d.name())
	return ok && d.role == roleFunc && !d.block.inner && d.block.file.Test && d.names[0].IsExported()
}

// namesTest reports whether the word is the name of a test. Any other word is
// taken for the thing under test.
func (s *suspect) namesTest() bool {
	word := s.opener.word
	if !s.code || s.opener.lead != "" || isCodeLine(s.opener.rest) {
		return false
	}
	if tested, _ := cutTestPrefix(s.name()); isPartOf(word, tested) {
		return false
	}
	if _, ok := cutTestPrefix(word); !ok {
		return s.likeness >= misspelt
	}
	if s.named != nil && !s.named.isTest() {
		return s.likeness == miscased
	}
	return s.likeness >= similar && s.named == nil || s.predicate.claim > remark || s.isCopied()
}

// cutTestPrefix returns the Foo of TestFoo, testFoo and Benchmark_Foo.
func cutTestPrefix(name string) (string, bool) {
	for _, prefix := range []string{"Test", "Benchmark", "Fuzz", "Example"} {
		if len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
			next, _ := utf8.DecodeRuneInString(name[len(prefix):])
			return name[len(prefix):], !unicode.IsLower(next)
		}
	}
	return "", false
}
