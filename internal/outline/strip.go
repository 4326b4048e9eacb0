// Package outline cuts a package down to what its importers can see.
//
// Most of the source that a package depends on is function bodies, tables,
// comments and private helpers. None of it affects a type, and parsing and
// checking it is where other loaders spend their time.
package outline

import "bytes"

// Strip returns Go source without its comments, its indentation and the insides
// of function bodies and composite literals. What remains declares the same
// names with the same types, at other positions.
//
// It reads bytes and not tokens, which is several times faster than go/scanner.
// Source that is not Go gives output that is not Go.
func Strip(src []byte) []byte {
	out := make([]byte, 0, len(src)/4)
	// The length of [...]T{a, b} is part of its type, so its elements must stay.
	sizedByElements := false
	for i := 0; i < len(src); {
		start := i
		for i < len(src) && !outerStops[src[i]] {
			i++
		}
		out = append(out, src[start:i]...)
		if i == len(src) {
			break
		}
		start, i = i, endOfToken(src, i)
		switch token := src[start:i]; {
		case token[0] == '\n' || isComment(token):
			out = appendBreak(out, token)
			i = skipBlanks(src, i)
		case token[0] == ']':
			sizedByElements = sizedByElements || endsWith(out, "...")
			out = append(out, ']')
		case token[0] != '{' || endsWith(out, "struct") || endsWith(out, "interface"):
			out = append(out, token...)
		case sizedByElements:
			i, sizedByElements = endOfBraces(src, start), false
			out = append(out, src[start:i]...)
		default:
			i = endOfBraces(src, start)
			out = append(out, "{}"...)
		}
	}
	return out
}

var (
	outerStops   = byteSet("\n\"'`/{]")
	braceStops   = byteSet("\"'`/{}")
	bracketStops = byteSet("\"'`/{}()[]")
)

func byteSet(members string) (set [256]bool) {
	for _, b := range []byte(members) {
		set[b] = true
	}
	return set
}

func isComment(token []byte) bool { return token[0] == '/' && len(token) > 1 }

// appendBreak replaces a newline or a comment by the least that separates alike.
func appendBreak(out, token []byte) []byte {
	out = bytes.TrimRight(out, " \t\r")
	switch {
	case len(out) == 0 || out[len(out)-1] == '\n':
		return out
	case bytes.IndexByte(token, '\n') >= 0:
		return append(out, '\n')
	}
	return append(out, ' ')
}

func skipBlanks(src []byte, i int) int {
	for i < len(src) && (src[i] == '\t' || src[i] == ' ') {
		i++
	}
	return i
}

// endsWith reports whether the last token of src is word.
func endsWith(src []byte, word string) bool {
	rest, ok := bytes.CutSuffix(bytes.TrimRight(src, " \t\r\n"), []byte(word))
	if !ok || len(rest) == 0 {
		return ok
	}
	b := rest[len(rest)-1]
	inName := b == '_' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
	return !inName
}

// endOfToken returns the end of the comment, the literal or the single byte at i.
func endOfToken(src []byte, i int) int {
	switch rest := src[i+1:]; {
	case src[i] == '"' || src[i] == '\'':
		return endOfQuoted(src, i)
	case src[i] == '`':
		return after(src, i+1, "`")
	case src[i] != '/' || len(rest) == 0:
	case rest[0] == '/':
		return after(src, i+2, "\n")
	case rest[0] == '*':
		return after(src, i+2, "*/")
	}
	return i + 1
}

func endOfQuoted(src []byte, start int) int {
	for i := start + 1; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case src[start], '\n':
			return i + 1
		}
	}
	return len(src)
}

func after(src []byte, from int, closer string) int {
	if n := bytes.Index(src[from:], []byte(closer)); n >= 0 {
		return from + n + len(closer)
	}
	return len(src)
}

// endOfBraces returns the offset after the brace that closes the one at start.
func endOfBraces(src []byte, start int) int {
	depth := 0
	for i := start; i < len(src); {
		switch b := src[i]; {
		case !braceStops[b]:
			i++
		case b == '{':
			depth++
			i++
		case b == '}':
			i++
			if depth--; depth == 0 {
				return i
			}
		default:
			i = endOfToken(src, i)
		}
	}
	return len(src)
}

// NestedPast returns the offset of the first bracket that is nested more than
// limit deep, or -1.
func NestedPast(src []byte, limit int) int {
	depth := 0
	for i := 0; i < len(src); {
		b := src[i]
		if !bracketStops[b] {
			i++
			continue
		}
		switch b {
		case '{', '(', '[':
			if depth++; depth > limit {
				return i
			}
		case '}', ')', ']':
			depth--
		}
		i = endOfToken(src, i)
	}
	return -1
}
