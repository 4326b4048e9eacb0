package doccomment

import (
	"path/filepath"
	"strings"

	"github.com/apilint/apilint/internal/rule"
)

// judgePackage checks the x of "Package x".
func judgePackage(file *rule.File) (mistake, bool) {
	if file.Doc == nil {
		return mistake{}, false
	}
	name := file.Name.Name
	o, ok := parseOpener(file.Doc)
	if !ok || !strings.EqualFold(o.lead, "package") || name == "_" || isPackageName(o.word, file) {
		return mistake{}, false
	}
	// Package for parsing; Package contains helpers; Package level settings
	likeness, claim := compare(o.word, name), parsePredicate(o).claim
	isProse := isFunctionWord(o.word) || isKnownVerb(o.word) || isCopula(o.word) || auxiliaries[o.word]
	if likeness < misspelt && (isProse || claim == noClaim || claim == remark && !isVerbOfPackage(o)) || o.rest == "" && o.lead == "package" {
		return mistake{}, false
	}
	return mistake{opener: o, kind: likeness.kind(), symbol: name, subject: "package " + name, want: name}, true
}

// isPackageName also accepts the package under test, and a command's own name.
func isPackageName(word string, file *rule.File) bool {
	name := file.Name.Name
	return word == name ||
		file.Test && word+"_test" == name ||
		name == "main" && fold(word) == fold(filepath.Base(filepath.Dir(file.Path)))
}

// isVerbOfPackage tells "Package x has" from "Package level variables for".
func isVerbOfPackage(o opener) bool {
	verb := parsePredicate(o).verb()
	return remarkVerbs[verb] || auxiliaries[verb] || isCopula(verb)
}
