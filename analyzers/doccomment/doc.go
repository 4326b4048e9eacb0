// Package doccomment finds doc comments that open with the wrong name.
//
// # Analyzer doccomment
//
// doccomment: a doc comment names something other than what it documents
//
// A comment that was pasted from a neighbour, or that a rename left behind,
// misleads whoever reads godoc or a generated API reference, and a search for
// the name does not find it. The rule is about a wrong name, not about style:
// it never asks for a comment, or for one to start with the name.
//
// It checks packages, types, functions, methods, constants, variables, struct
// fields and interface methods, exported or not, in tests too. It reads syntax
// only, so it works on code that does not compile.
//
// Bad:
//
//	// errNotAcceptable means that the request body has an unknown encoding.
//	type errUnsupportedMediaType struct{ known []string }
//
// Good:
//
//	// errUnsupportedMediaType means that the request body has an unknown encoding.
//	type errUnsupportedMediaType struct{ known []string }
//
// # Kinds
//
//   - other: an unrelated or former name, as OpenStore on newDiskStore.
//   - sibling: the name of another declaration, as Put on Remove.
//   - typo: a misspelling, as parseLable on parseLabel.
//   - case: the wrong capitals, as DropRow on dropRow.
//   - partial: a part of the name, as Register on RegisterCodec.
//
// # What stays silent
//
//   - Prose, such as "Returns the" or "OpenAPI client for", and commented-out code.
//   - The name after "A", "An" or "The".
//   - A field's JSON or YAML name, or its Go name in lowerCamel.
//   - An enum constant's suffix or value, as Pending on JobStatePending.
//   - A family of names, as readN on read8, and a function's name in the package
//     that it is linked to.
//   - A pointer to another API: "FooWithContext is a better alternative".
//   - A comment that heads several declarations, or names any of "a, b int".
//   - A parameter or the receiver's type as the subject, and the thing under
//     test on a test function.
//   - A declaration of the blank identifier.
//
// Deprecation notices, TODOs, markers such as +optional, and directives are
// skipped to reach the first real line.
//
// # Options
//
// The rule has only the options that all rules share.
//
//	rules:
//	  doccomment:
//	    kinds:
//	      case: false
//	    exclude:
//	      - "**/*_test.go"
//
// # Fix
//
// The fix replaces the one word, in the style that the comment had: a JSON name
// by a JSON name, an enum suffix by a suffix. It is safe for typo and case. For
// the other kinds it is unsafe, because the whole sentence may have been pasted
// and a new first word would hide that.
package doccomment

import _ "embed"

//go:embed doc.go
var source string
