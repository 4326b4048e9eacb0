// Package directive checks the comments that silence the other rules.
//
// # Analyzer directive
//
// directive: an //apilint:ignore comment is malformed or silences nothing
//
// A directive that does not work looks just like one that does, and one that
// is no longer needed will hide the next real mistake in its place.
//
// Bad:
//
//	//apilint:ignore doccomment
//	func drain() {}
//
// Good:
//
//	// FlushBuffer empties the buffer.
//	//
//	//apilint:ignore doccomment the old name is what people search for
//	func drain() {}
//
// # Kinds
//
//   - spaced: there is a space after the slashes, so godoc and generated CRD
//     descriptions would show it. It silences nothing.
//   - unknown: it names no rule, or one that does not exist.
//   - reason: it gives no reason. It silences nothing.
//   - unused: its rule checked the file and found nothing to silence.
//
// # What stays silent
//
// A directive for a rule or a kind that is switched off, or in a file that its
// rule does not check.
package directive

import _ "embed"

//go:embed doc.go
var source string
