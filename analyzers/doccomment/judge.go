package doccomment

import (
	"go/token"
	"slices"
	"strings"
)

// A suspect is a comment that opens with something other than the name.
type suspect struct {
	*declaration
	opener    opener
	predicate predicate

	code     bool // see [isCode]
	likeness likeness
	want     string

	// named is what the word does name, if anything. It is a peer if it is
	// declared beside the declaration, and not just in the same package.
	named *declaration
	peer  bool
}

// judge weighs three signs that a first word is meant as the declaration's
// name: it looks like an identifier, it resembles that name or a neighbour's,
// and the sentence defines it. No one of them is enough.
func judge(d *declaration, scopes *scopes) (mistake, bool) {
	o, ok := parseOpener(d.doc)
	if !ok || o.word == d.name() || o.lead == d.name() || d.name() == "_" || strings.EqualFold(o.lead, "package") {
		return mistake{}, false
	}
	if verb, ok := strings.CutPrefix(o.word, d.name()); ok && isGluedVerb(verb, o) {
		return mistake{opener: o, kind: kindTypo, symbol: d.symbol(), subject: d.symbol(), want: d.name() + " " + verb}, true
	}
	s := suspect{declaration: d, opener: o, code: isCode(o.word)}
	if !s.code && isFunctionWord(o.word) || d.answersTo(o.word) {
		return mistake{}, false
	}
	if s.predicate = parsePredicate(o); !s.code && s.predicate.claim == noClaim {
		return mistake{}, false
	}
	s.relate(scopes)
	if !s.meantAsName() || s.isIdiom() {
		return mistake{}, false
	}
	return mistake{opener: o, kind: s.kind(), symbol: d.symbol(), subject: d.symbol(), want: s.want}, true
}

// isGluedVerb recognises the end of "openStorereturns the", where a space is missing.
func isGluedVerb(ending string, o opener) bool {
	isVerb := ending == "is" || isThirdPerson(ending) && (isKnownVerb(ending) || nounVerbs[strings.TrimSuffix(ending, "s")])
	return isVerb && isCode(o.word) && parsePredicate(o).claim == noClaim
}

// relate finds what the word is close to, and so the word to write instead.
func (s *suspect) relate(scopes *scopes) {
	word, own := s.opener.word, s.spellings()
	usual := styleGo
	if !token.IsExported(word) && own[styleCamel] != "" {
		usual = styleJSON
	}
	s.want = own.in(usual)
	s.likeness = max(compare(word, s.want), compare(word, s.name()))
	for _, spelling := range own {
		inStyle := spelling != "" && token.IsExported(spelling) == token.IsExported(word)
		if inStyle && s.likeness < misspelt && compare(word, spelling) >= misspelt {
			s.likeness, s.want = compare(word, spelling), spelling
		}
	}

	sibling, style := scopes.sibling(s.declaration, word)
	s.named, s.peer = sibling, sibling != nil
	if sibling == nil {
		s.named = scopes.further(s.declaration, word)
	} else if style != styleGo {
		s.want = own.in(style)
	}
}

func (s *suspect) kind() string {
	// "Stack describes" on the type stack does not mean a function Stack.
	if s.likeness == miscased && s.named != nil && s.named.role != s.role && !s.isCopied() {
		return kindCase
	}
	if s.peer || s.named != nil && (s.likeness <= similar || s.likeness == misspelt) {
		return kindSibling
	}
	return s.likeness.kind()
}

func (s *suspect) meantAsName() bool {
	switch {
	case s.isTest():
		return s.namesTest()
	case s.role == roleEmbedded, s.owner == "" && (s.name() == "init" || s.name() == "main"):
		// Nobody refers to these by name, so their comments are about other things.
		return s.code && s.likeness == misspelt && s.named == nil && s.predicate.claim > remark
	case s.opener.lead != "":
		return s.namesAfterArticle()
	case s.code:
		return s.codeIsName()
	}
	return s.plainIsName()
}

// namesAfterArticle judges "A Reader reads", which is how types are often
// introduced, and how prose about anything else starts.
func (s *suspect) namesAfterArticle() bool {
	switch {
	case s.predicate.claim < state:
		return false
	case s.code && s.named == nil && s.likeness >= misspelt:
		return s.role == roleType || s.likeness == misspelt && !s.differsInNumber()
	}
	return s.role == roleType && s.isCopied() && s.named.role == roleType
}

// codeIsName judges a word that can only be an identifier.
func (s *suspect) codeIsName() bool {
	claim := s.predicate.claim
	switch {
	case s.likeness >= misspelt && !s.peer && claim == noClaim:
		// "ResourceVersion of the last list" is a phrase that starts with a capital.
		if s.isValue() {
			return s.likeness == misspelt && s.named == nil && s.predicate.isProse() && !s.differsInNumber() && !isCodeLine(s.opener.rest)
		}
		return s.named == nil && !isCodeLine(s.opener.rest) && (s.predicate.isProse() || s.role == roleFunc)
	case s.likeness == miscased, s.isCopied():
		return claim >= remark
	case s.named != nil && s.peer && s.named.role == s.role:
		return claim >= action || claim == state && !isCopula(s.predicate.verb())
	case s.named != nil && s.role == roleFunc && mentions(s.named.value(), s.name()):
		return claim == definition // var OldName = NewName
	case s.named != nil && s.named.role == roleFunc && s.isValue():
		return s.likeness > similar && claim >= action // or else it tells of the function that uses the value
	case s.named != nil:
		return s.likeness >= similar && claim >= action
	case s.likeness >= similar:
		return claim >= remark && (claim > remark || !s.isValue() || s.likeness == misspelt)
	}
	return s.isCodeStranger()
}

// isCodeStranger judges an identifier that the package does not declare and that
// has nothing to do with the name: a former name, or another package's.
func (s *suspect) isCodeStranger() bool {
	claim, verb := s.predicate.claim, s.predicate.verb()
	switch {
	case claim == definition:
		return true
	case claim == noClaim, verb == "are": // ConfigMaps are watched here
		return false
	case claim > remark:
		return !s.isValue() || s.keepsVisibility()
	case s.isValue() || !s.keepsVisibility():
		return false
	case !token.IsExported(s.opener.word):
		// No other package can have it, so it is a former name unless it is a local one.
		return (auxiliaries[verb] || remarkVerbs[verb]) && !mentions(s.node, s.opener.word)
	}
	// "Foo uses" and "Foo has" define Foo about as often as they describe something else.
	return (verb == "uses" || verb == "has") && s.followsConvention()
}

// plainIsName judges a word that could be English.
func (s *suspect) plainIsName() bool {
	word, claim := s.opener.word, s.predicate.claim
	if s.block.function != nil && s.isValue() {
		// Inside a function, such a comment is about the step that starts there.
		return s.likeness >= misspelt && claim == definition
	}
	switch {
	case s.likeness == miscased:
		return claim == definition || claim == state && isCopula(s.predicate.verb()) || claim == action && s.predicate.verb() == "will"
	case s.peer && s.named.role == s.role:
		return claim == definition && !s.isAboutValue() || claim >= state && s.isCopied()
	case s.likeness == partial && s.role == roleFunc && auxiliaries[s.predicate.verb()]:
		// "Marshal may be called" on MarshalJSON, but not "Files must be closed" on openFiles.
		return s.named == nil && strings.HasPrefix(s.name(), word) && !strings.Contains(s.predicate.verb(), "must")
	case s.likeness == misspelt:
		return claim == definition || claim >= state && !s.differsInNumber() && !isOrdinary(word)
	case claim < definition:
		return false
	case s.likeness == partial:
		return !s.isAboutValue() && (!s.isValue() || s.keepsVisibility() || s.followsConvention())
	}
	return s.isPlainStranger()
}

// isPlainStranger judges an ordinary word that has nothing to do with the name.
func (s *suspect) isPlainStranger() bool {
	word := s.opener.word
	isAcronym, isForeign := word == strings.ToUpper(word), strings.Contains(word, "_")
	if isAcronym || isForeign || isOrdinary(word) || s.predicate.word(1) == "" {
		return false
	}
	verb := s.predicate.verb()
	switch {
	case s.role == roleFunc && s.named == nil && stem(verb) == stem(word):
		return true // Open opens
	case !s.keepsVisibility():
		return false
	case s.named != nil:
		return s.isCopied() && (s.role == roleFunc || s.role == roleType)
	case s.role != roleFunc:
		return namingVerbs[verb] && !s.isAboutValue() && s.followsConvention()
	case verb == "is" || verb == "are" || verb == "holds" || verb == "contains" || verb == "means":
		return false // about the input or the result
	}
	// "Get looks up" has two verbs, but so has "Allow writes to".
	twoVerbs := isBaseVerb(strings.ToLower(word)) && isKnownVerb(verb) && !isFunctionWord(s.predicate.word(1))
	return namingVerbs[verb] || twoVerbs || determiners[s.predicate.word(1)] && s.followsConvention()
}

// followsConvention reports whether the comments around open with names. In an
// API, where that is the rule, it is enough that they do not say otherwise.
func (s *suspect) followsConvention() bool {
	around := s.block.summarize()
	return 2*around.named > around.documented && (around.named > 1 || s.tagName("json") != "")
}

// isAboutValue recognises "Zero means no limit" and "Default is the host's name".
func (s *suspect) isAboutValue() bool {
	word := strings.ToLower(s.opener.word)
	return s.isValue() && (word == "default" || s.role != roleConst && s.predicate.verb() == "means")
}

// keepsVisibility reports whether the word starts as the name does, which a
// former name would, and the capital of a sentence need not.
func (s *suspect) keepsVisibility() bool {
	return token.IsExported(s.opener.word) == token.IsExported(s.name()) || s.spellings()[styleJSON] != ""
}

// isCopied reports whether what the word names has a comment that goes on alike.
func (s *suspect) isCopied() bool {
	if s.named == nil || s.named.doc == nil {
		return false
	}
	original, ok := parseOpener(s.named.doc)
	if !ok {
		return false
	}
	a, b := firstFields(original.rest, 2), firstFields(s.opener.rest, 2)
	return len(a) > 0 && slices.Equal(a, b)
}

func firstFields(text string, n int) []string {
	fields := strings.Fields(text)
	return fields[:min(n, len(fields))]
}

// differsInNumber reports whether one of word and name is the other's plural.
func (s *suspect) differsInNumber() bool { return stem(s.opener.word) == stem(s.name()) }

func isCopula(verb string) bool { return verb == "is" || verb == "are" }
