// Package words takes identifiers and sentences apart. A rule cannot see the body
// of another package's function, so Go's naming conventions must say what it does.
package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// All yields HTTP, Server and v2 for HTTPServer_v2.
func All(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word, rest := cut(text); word != "" && yield(word); {
			word, rest = cut(rest)
		}
	}
}

// Split is [All] as a list.
func Split(text string) []string { return slices.Collect(All(text)) }

// First returns the first word, or "".
func First(text string) string {
	word, _ := cut(text)
	return word
}

// Has reports whether one of the words of text is wanted. Case and a word's final
// digits do not count.
func Has(text string, wanted ...string) bool {
	for word := range All(text) {
		if isOneOf(word, wanted) {
			return true
		}
	}
	return false
}

// Starts is like [Has] for the first word only.
func Starts(text string, wanted ...string) bool { return isOneOf(First(text), wanted) }

// Ends is like [Has] for the last word only.
func Ends(text string, wanted ...string) bool {
	all := Split(text)
	return len(all) > 0 && isOneOf(all[len(all)-1], wanted)
}

func isOneOf(word string, wanted []string) bool {
	word = strings.TrimRightFunc(word, unicode.IsDigit)
	return slices.ContainsFunc(wanted, func(w string) bool { return strings.EqualFold(w, word) })
}

func cut(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, separates)
	afterCapital := false
	for i, r := range text {
		// The last of several capitals starts a word only before two small letters,
		// which keeps IDs and IPv6 whole.
		if separates(r) || i > 0 && unicode.IsUpper(r) && (!afterCapital || startsWithTwoSmall(text[i+utf8.RuneLen(r):])) {
			return text[:i], text[i:]
		}
		afterCapital = unicode.IsUpper(r)
	}
	return text, ""
}

func separates(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func startsWithTwoSmall(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return unicode.IsLower(first) && unicode.IsLower(second)
}
