package doccomment

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/words"
)

// isIdiom reports whether the comment has a good reason to open with the word.
func (s *suspect) isIdiom() bool {
	if s.isParameter() || s.headsSeveral() || s.isPlural() || s.spellsOutName() || s.isPattern() || s.isLinkedName() {
		return true
	}
	if s.likeness >= misspelt && s.named == nil || s.isTest() {
		return false
	}
	return s.isContext() || s.pointsElsewhere() || s.givesAReason() || s.namesItselfLater()
}

// isParameter recognises "limit must be positive" on func(limit int).
func (s *suspect) isParameter() bool {
	word := s.opener.word
	// With a capital it may as well be the name: "Pod checks the" on ValidatePod(pod).
	doesSomething := s.predicate.claim >= action && !isCopula(s.predicate.verb()) && s.likeness >= partial
	return slices.ContainsFunc(s.parameters(), func(name string) bool {
		return name == word || strings.EqualFold(name, word) && !doesSomething && s.likeness != miscased
	})
}

// headsSeveral recognises a comment on "a, b int", or on a run of lines.
func (s *suspect) headsSeveral() bool {
	word, followers := s.opener.word, s.followers()
	isList := s.predicate.verb() == "and" || s.predicate.verb() == "or" || strings.HasPrefix(s.opener.rest, ",") && s.predicate.claim == noClaim
	if isList || slices.ContainsFunc(followers, func(d declaration) bool { return d.answersTo(word) }) {
		return true
	}
	if len(followers) == 0 && len(s.names) == 1 && !s.groupDoc || s.likeness >= misspelt && !s.differsInNumber() || s.isCopied() {
		return false
	}
	if s.likeness == unrelated && s.speaksOfOne() {
		return false
	}
	if s.likeness == unrelated || s.predicate.claim < state || s.predicate.verb() == "are" || len(s.names) > 1 {
		return !s.peer || s.named.role != s.role
	}
	// A heading is as close to the lines below as to the first.
	return slices.ContainsFunc(followers, func(d declaration) bool { return compare(word, d.name()) >= s.likeness })
}

// speaksOfOne tells "RetryBudget is the number of tries" from "RetryConfig
// holds the settings".
func (s *suspect) speaksOfOne() bool {
	if !s.code || s.predicate.claim < definition || len(s.names) > 1 || s.groupDoc || strings.HasSuffix(s.opener.word, "s") {
		return false
	}
	sentence := append(words.Split(s.opener.word), s.predicate.words...)
	return !slices.ContainsFunc(sentence, func(word string) bool { return collectives[strings.ToLower(word)] })
}

// isPlural recognises "Loaders are used to" on Loader.
func (s *suspect) isPlural() bool {
	verb := s.predicate.verb()
	singular := verb == "is" || isThirdPerson(verb)
	return s.likeness == misspelt && s.differsInNumber() && len(s.opener.word) > len(s.name()) && !singular && s.role != roleFunc
}

// spellsOutName recognises "Health checks the" on HealthChecks.
func (s *suspect) spellsOutName() bool {
	return s.predicate.verb() != "" && strings.HasPrefix(fold(s.name()), fold(s.opener.word+s.predicate.verb()))
}

var number = regexp.MustCompile(`\d+`)

// isPattern recognises "readN reads N bytes" on read8.
func (s *suspect) isPattern() bool {
	return slices.ContainsFunc([]string{"N", "X", "n", "x"}, func(placeholder string) bool {
		return number.ReplaceAllLiteralString(s.name(), placeholder) == s.opener.word
	})
}

// isLinkedName recognises the name that a function has in another package: the
// Semacquire of runtime_Semacquire, or the target of a go:linkname directive.
func (s *suspect) isLinkedName() bool {
	if s.role != roleFunc || s.owner != "" || s.block.inner || s.isTest() {
		return false
	}
	_, unprefixed, _ := strings.Cut(s.name(), "_")
	return unprefixed == s.opener.word || slices.ContainsFunc(s.doc.List, func(comment *ast.Comment) bool {
		return strings.HasPrefix(comment.Text, "//go:linkname ") && strings.HasSuffix(comment.Text, "."+s.opener.word)
	})
}

// isContext reports whether the word is the declaration's type, its receiver,
// or something that the code around it uses.
func (s *suspect) isContext() bool {
	word := s.opener.word
	switch {
	case strings.EqualFold(word, s.owner):
		// "Reconciler performs" on Reconcile is a slip, but "Reader implements" on Read is true.
		return s.likeness < misspelt || s.predicate.verb() == "implements"
	case s.likeness == miscased || s.peer && s.named.role == s.role:
		return false
	case s.role == roleConst && word == s.enumType(), s.likeness == unrelated && !s.isCopied() && mentions(s.value(), word):
		return true
	case s.hasType(word):
		return !s.code || !s.names[0].IsExported()
	}
	return s.block.function != nil && s.isValue() && s.block.function.uses(word)
}

// mentions reports whether root, which may be nil, spells an identifier.
func mentions(root ast.Node, name string) bool {
	if root == nil {
		return false
	}
	for node := range ast.Preorder(root) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == name {
			return true
		}
	}
	return false
}

// consequence matches the turn in "ReadFull returns EOF, so we wrap it".
var consequence = regexp.MustCompile(`\b(so|but|hence|thus|therefore|which is why) (we|this|here|let's|use)\b`)

// givesAReason reports whether the sentence tells of something else to explain
// why the declaration is needed.
func (s *suspect) givesAReason() bool {
	return s.likeness == unrelated && !s.isCopied() && consequence.MatchString(strings.Join(s.predicate.words, " "))
}

// pointer matches what is said of another API, or of how it uses this one.
var pointer = regexp.MustCompile(`^(` +
	`(is|are) (\w+ ){0,2}(better|preferred|preferable|recommended|newer|successor|replacement$|alternative$)` +
	`|(is|are) (\w+ ){0,2}(alternative|replacement) (that|which|with|if|when|because|(to|for) (this|it))` +
	`|is (\S+ ){1,3}(version|variant|form)( of this.*)?$` +
	`|(should|must) (\w+ )?be (used|preferred)` +
	`|(can|may) be used instead` +
	`|(supersedes|replaces|calls|invokes|uses|needs|requires|expects|reads|consults|overrides) (this|these|it)( (to|when|if|for|on|in|with|as|once|after|before|method|function|field|value|one)\b|$)` +
	`)|\binstead( of (this|it))?$`)

// pointsElsewhere recognises "FooWithContext is a better alternative" and
// "FooWithContext works like Foo".
func (s *suspect) pointsElsewhere() bool {
	if pointer.MatchString(strings.Join(s.predicate.words, " ")) && !s.isCopied() {
		return true
	}
	if s.named != nil && s.isDeprecatedFor() {
		return true
	}
	// A value often has the name of its type, and a plain name may be just a word.
	isReference := isCode(s.name()) && s.likeness != partial && (!s.isValue() || s.named != nil && s.named.role != roleType)
	return isReference && slices.Contains(s.predicate.words, s.name())
}

// isDeprecatedFor reports whether a deprecation notice comes before the word,
// and so may go on to describe the successor.
func (s *suspect) isDeprecatedFor() bool {
	inNotice := false
	for l := range lines(s.doc) {
		if l == s.opener.line {
			break
		}
		inNotice = l.text != "" && (inNotice || strings.EqualFold(leadingIdentifier(l.text), "deprecated"))
	}
	return inNotice && !s.isCopied()
}

// namesItselfLater reports whether the declaration's own comment starts further
// down, below a heading or a remark.
func (s *suspect) namesItselfLater() bool {
	if s.predicate.claim == definition && (s.likeness >= similar || s.isCopied()) {
		return false
	}
	previous := s.opener.line.text
	for l := range s.opener.laterLines() {
		if leadingIdentifier(l.text) == s.name() && !runsOn(previous) {
			return true
		}
		previous = l.text
	}
	return false
}
