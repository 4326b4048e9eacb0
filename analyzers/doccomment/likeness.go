package doccomment

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/apilint/apilint/analyzers/internal/words"
	"github.com/apilint/apilint/internal/spell"
)

// A likeness is how close a word comes to a name.
type likeness int

const (
	unrelated likeness = iota
	similar            // NewTimingVec, NewTimingRatioVec
	partial            // Register, RegisterCodec
	misspelt           // parseLable, parseLabel
	miscased           // DropRow, dropRow
)

func compare(word, name string) likeness {
	if strings.EqualFold(word, name) {
		return miscased
	}
	a, b := words.Split(word), words.Split(name)
	prefix := commonPrefix(a, b)
	suffix := commonSuffix(a[prefix:], b[prefix:])
	switch {
	case isSlip(fold(strings.Join(a[prefix:len(a)-suffix], "")), fold(strings.Join(b[prefix:len(b)-suffix], ""))):
		return misspelt
	case isPartOf(word, name):
		return partial
	case 2*sharedWords(a, b) > min(len(a), len(b)):
		return similar
	}
	return unrelated
}

func (l likeness) kind() string {
	switch l {
	case miscased:
		return kindCase
	case misspelt:
		return kindTypo
	case partial:
		return kindPartial
	}
	return kindOther
}

// maxSlipLength bounds the cost of measuring a distance, which is quadratic.
const maxSlipLength = 64

// isSlip reports whether a is a slip of the fingers for b. It errs towards no,
// because the fix for a typo is applied unasked: get and set, encode and
// decode, v1 and v2 are different words.
func isSlip(a, b string) bool {
	length := max(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	if a == "" || b == "" || length < 3 || length > maxSlipLength || digits(a) != digits(b) {
		return a == b
	}
	distance := spell.Distance(a, b)
	swapped := distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
	if swapped {
		distance = 1
	}
	switch {
	case a[0] != b[0]:
		// Another first letter makes another short word: node and mode, lock and clock.
		return distance == 1 && (length > 5 || swapped)
	case length >= 11:
		return distance <= 3
	case length >= 7:
		return distance <= 2
	}
	return distance == 1
}

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// isPartOf reports whether word is a run of name's words.
func isPartOf(word, name string) bool {
	joined := func(s string) string { return strings.ToLower(" " + strings.Join(words.Split(s), " ") + " ") }
	return strings.Contains(joined(name), joined(word))
}

func commonPrefix(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && strings.EqualFold(a[n], b[n]) {
		n++
	}
	return n
}

func commonSuffix(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && strings.EqualFold(a[len(a)-1-n], b[len(b)-1-n]) {
		n++
	}
	return n
}

func sharedWords(a, b []string) int {
	inB := map[string]bool{}
	for _, word := range b {
		inB[stem(word)] = true
	}
	n := 0
	for _, word := range a {
		if inB[stem(word)] {
			n++
		}
	}
	return n
}

// stem is crude, but gives match, Matches, name and names the stems of their pairs.
func stem(word string) string { return strings.TrimRight(strings.ToLower(word), "es") }

// isCode reports whether a word can only be an identifier: it has an inner
// capital, and is no product's name and no constant of another language.
func isCode(word string) bool {
	hasInnerCapital := strings.IndexFunc(word[1:], unicode.IsUpper) >= 0
	return hasInnerCapital && word != strings.ToUpper(word) && len(words.Split(word)) > 1 && !isProperNoun(word)
}
