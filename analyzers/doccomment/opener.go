package doccomment

import (
	"go/ast"
	"go/token"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/apilint/apilint/internal/rule"
)

// An opener is the word that stands where a doc comment should have the name.
type opener struct {
	word string
	lead string // "A", "An", "The" or "Package" before the word, in any case
	rest string // what follows the word on its line

	doc  *ast.CommentGroup
	line line
	at   int // the word's offset in line.text
}

// A line is one line of a comment, less its markers and outer white space.
type line struct {
	text    string
	comment *ast.Comment
	start   int // the line's offset in comment.Text
	indent  int // from there to text
}

// parseOpener finds the opener on the first line that is no note, marker or
// directive. It fails if that line does not start with an identifier.
func parseOpener(doc *ast.CommentGroup) (opener, bool) {
	var note string // the previous line, while inside a note
	for l := range lines(doc) {
		switch {
		case strings.HasPrefix(l.text, "---"):
			// What follows is for implementers and stays out of API docs.
			return opener{}, false
		case l.text == "" || isMarker(l.text):
			note = ""
		case isNote(l.text) || runsOn(note):
			note = l.text
		default:
			return parseLine(doc, l)
		}
	}
	return opener{}, false
}

func parseLine(doc *ast.CommentGroup, l line) (opener, bool) {
	o, text := opener{doc: doc, line: l}, l.text
	if first := leadingIdentifier(text); isLead(first) && strings.HasPrefix(text[len(first):], " ") {
		o.lead, text = first, strings.TrimLeft(text[len(first):], " ")
	}
	text, quoted := strings.CutPrefix(text, "`")
	o.word, o.at = leadingIdentifier(text), len(l.text)-len(text)
	o.rest = strings.TrimPrefix(text[len(o.word):], "()")
	if quoted {
		o.rest = strings.TrimPrefix(o.rest, "`")
	}
	// A word is whole unless more clings to it: pkg.Name, Name's, read-only, f(x).
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(o.rest, ".,:"))
	whole := strings.TrimLeft(o.rest, ".,:") == "" || unicode.IsSpace(next)
	return o, o.word != "" && whole
}

func isLead(word string) bool {
	switch word {
	case "A", "An", "The", "a", "an", "the", "Package", "package":
		return true
	}
	return false
}

func leadingIdentifier(text string) string {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return text[:i]
		}
	}
	return text
}

func lines(doc *ast.CommentGroup) iter.Seq[line] {
	return func(yield func(line) bool) {
		for _, comment := range doc.List {
			body, padding := comment.Text, " \t"
			if strings.HasPrefix(body, "/*") {
				body, padding = body[:2]+strings.TrimSuffix(body[2:], "*/"), " \t*"
			}
			start, marker := 0, len("//")
			for raw := range strings.Lines(body) {
				text := strings.TrimLeft(raw[min(marker, len(raw)):], padding)
				if !yield(line{strings.TrimRight(text, " \t\n"), comment, start, len(raw) - len(text)}) {
					return
				}
				start, marker = start+len(raw), 0
			}
		}
	}
}

// isMarker reports whether a line is for a tool: +optional, @Summary, #nosec,
// export Name, nolint, go:noinline.
func isMarker(text string) bool {
	if strings.ContainsRune("+@#", rune(text[0])) {
		return true
	}
	word := leadingIdentifier(text)
	after := text[len(word):]
	switch word {
	case "nolint", "noinspection":
		return true
	case "export", "extern", "line":
		return strings.Count(after, " ") == 1
	}
	return len(after) > 1 && after[0] == ':' && after[1] != ' ' && word == strings.ToLower(word)
}

func isNote(text string) bool {
	switch word := leadingIdentifier(text); word {
	case "TODO", "FIXME", "XXX", "BUG", "HACK", "NOTE", "DEPRECATED":
		return true
	case "Deprecated", "deprecated", "Todo", "todo", "Note":
		return len(word) == len(text) || strings.ContainsRune(":(.", rune(text[len(word)]))
	}
	return false
}

// wrapWidth is the length from which a line is taken to have been wrapped.
const wrapWidth = 60

// runsOn reports whether the sentence on a line goes on to the next one.
func runsOn(text string) bool {
	if text == "" || strings.ContainsRune(".!?", rune(text[len(text)-1])) {
		return false
	}
	last := text[strings.LastIndexByte(text, ' ')+1:]
	return len(text) >= wrapWidth || strings.ContainsRune(",:;", rune(text[len(text)-1])) || isFunctionWord(last) || last == "use" || last == "Use"
}

// sentence returns what follows the word up to the first full stop, over any
// number of lines.
func (o opener) sentence() string {
	var text strings.Builder
	text.WriteString(o.rest)
	previous := o.line.text
	for l := range o.laterLines() {
		if l.text == "" || isMarker(l.text) || strings.HasSuffix(previous, ".") {
			break
		}
		text.WriteString(" " + l.text)
		previous = l.text
	}
	sentence, _, _ := strings.Cut(text.String(), ". ")
	return sentence
}

func (o opener) laterLines() iter.Seq[line] {
	return func(yield func(line) bool) {
		after := false
		for l := range lines(o.doc) {
			if after && !yield(l) {
				return
			}
			after = after || l == o.line
		}
	}
}

// pos returns the place of the word. The scanner drops carriage returns from a
// comment's text, so a later line of a block starts further on than it says.
func (o opener) pos(file *rule.File) token.Pos {
	comment := o.line.comment
	wanted := file.Line(comment.Slash) + strings.Count(comment.Text[:o.line.start], "\n")
	start := comment.Slash + token.Pos(o.line.start)
	for start < file.FileEnd && file.Line(start) < wanted {
		start++
	}
	return start + token.Pos(o.line.indent+o.at)
}
