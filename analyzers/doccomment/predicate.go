package doccomment

import (
	"regexp"
	"strings"
	"unicode"
)

// A claim is how plainly the words after an opener say what it is. Only a
// comment that defines its subject is sure to mean the subject as a name.
type claim int

const (
	noClaim    claim = iota // OpenAPI client for
	remark                  // Foo must be; Foo is not; Foo requires; Foo options for
	state                   // Foo is set when
	action                  // Foo frobs widgets, where "frobs" may yet be a noun
	definition              // Foo is the; Foo returns; Foo frobs the
)

// A predicate is what a sentence says of its subject.
type predicate struct {
	claim claim
	words []string // from the verb to the full stop, without punctuation
}

// word returns the i'th word, or "".
func (p predicate) word(i int) string {
	if i < len(p.words) {
		return p.words[i]
	}
	return ""
}

func (p predicate) verb() string { return strings.ToLower(p.word(0)) }

func parsePredicate(o opener) predicate {
	var p predicate
	for field := range strings.FieldsSeq(skipAside(o.sentence())) {
		word := strings.Trim(field, ".,:;()[]\"`")
		if len(p.words) == 0 && (word == "-" || word == "--" || word == "" || isAdverb(word)) {
			continue
		}
		p.words = append(p.words, word)
	}
	if !isCodeLine(o.rest) && (isCode(o.word) || !strings.HasPrefix(o.rest, ":")) {
		p.claim = p.classify(o.word)
	}
	if !isCode(o.word) && isThirdPerson(p.verb()) && heading.MatchString(o.rest) {
		p.claim = min(p.claim, remark)
	}
	return p
}

// heading matches the end of "Special registers, in order" and "Free registers
// here:", where what could be a verb is a plural.
var heading = regexp.MustCompile(`^ \w+(, |( \w+)?:$)`)

// skipAside drops the aside of "Foo, if set, is" and "Foo (optional) is".
func skipAside(sentence string) string {
	text := strings.TrimSpace(sentence)
	closer := ")"
	if !strings.HasPrefix(text, "(") {
		text, closer = strings.TrimPrefix(text, ", "), ","
		if first := leadingIdentifier(text); first != "if" && first != "when" {
			return sentence
		}
	}
	if _, after, ok := strings.Cut(text, closer); ok {
		return after
	}
	return sentence
}

func (p predicate) classify(subject string) claim {
	verb, next := p.verb(), p.word(1)
	switch {
	case verb == "is" || verb == "are":
		return classifyCopula(next, p.word(2))
	case verb == "will" && isBaseVerb(next), verb == "can" && next == "be" && p.word(2) == "used":
		return action
	case auxiliaries[verb]:
		return remark
	case isBaseVerb(verb) && p.word(0) == verb:
		// "Foo return the" is a slip, but "Limits apply to" is grammar.
		if strings.HasSuffix(subject, "s") && !determiners[next] || prepositions[next] || next == "" {
			return remark
		}
		if nounVerbs[verb] && !isFunctionWord(next) && p.word(2) == "" {
			return remark // "Foo test setup"
		}
		return state
	case !isThirdPerson(verb):
		return noClaim
	}
	return classifyThirdPerson(subject, verb, next)
}

func classifyCopula(next, after string) claim {
	switch {
	case next == "a" || next == "an" || next == "the" || definingComplements[next],
		next == "used" && after != "only" && after != "instead":
		return definition
	case hedges[next]:
		return remark
	}
	return state
}

func classifyThirdPerson(subject, verb, next string) claim {
	switch {
	case remarkVerbs[verb], verb == "gets" && strings.HasSuffix(next, "ed"):
		return remark
	case isKnownVerb(verb), determiners[next], stem(verb) == stem(subject), next == "how",
		(verb == "tests" || verb == "checks" || verb == "reports") && (next == "that" || next == "if" || next == "true"):
		return definition
	case next == "when" || next == "if" || next == "until", nounVerbs[strings.TrimSuffix(verb, "s")] && next != "" && next != "for" && next != "of":
		return action
	case next == "" || isFunctionWord(next) || auxiliaries[next] || next == "is" || next == "are" || strings.HasSuffix(next, "ed"):
		return remark // "Foo metrics for", "Foo fields used by"
	}
	return action
}

// isCodeLine reports whether what follows the word makes it commented-out code.
func isCodeLine(rest string) bool {
	fields := strings.Fields(rest)
	if len(fields) == 0 || fields[0][0] == '(' {
		return false
	}
	first := fields[0]
	startsType := strings.ContainsAny(first, "[*{") || strings.HasPrefix(first, "func(") || strings.Contains(strings.TrimRight(first, "."), ".")
	if startsType || strings.Contains(first, "=") {
		return true
	}
	// Name Type = 1; Name Type `json:"name"`; Name struct {; Name Type // why
	return len(fields) > 1 && (fields[1] == "=" || fields[1] == "{" || fields[1] == "//" || fields[1][0] == '`' && strings.Contains(fields[1], `:"`))
}

// isProse reports whether words follow that cannot be just a type.
func (p predicate) isProse() bool {
	return len(p.words) > 1 || strings.ContainsFunc(p.word(0), func(r rune) bool { return r > unicode.MaxASCII })
}
