// Package rewrite builds fixes: small edits to the bytes of one file, with the
// imports that they need and without the ones that they free.
//
// Hosts apply any subset of a file's fixes, so every subset must compile. They
// merge identical edits, and golangci-lint drops all of a file's fixes if two
// edits overlap.
package rewrite

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/finding"
)

// A File is a source file that fixes are built for.
type File struct {
	// Reserved, if set, knows of further names that a new import must not take.
	Reserved func(name string) bool

	syntax  *ast.File
	tokens  *token.File
	content []byte
	info    *types.Info // nil for a rule that reads syntax only
	newline string
	names   map[string]bool // see [File.spells]
}

// NewFile prepares a file for fixes. content is its bytes as stored.
func NewFile(syntax *ast.File, tokens *token.File, content []byte, info *types.Info) *File {
	f := &File{syntax: syntax, tokens: tokens, content: content, info: info, newline: "\n"}
	if line, _, _ := bytes.Cut(content, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		f.newline = "\r\n"
	}
	return f
}

// A Fix is a set of edits that are applied together.
type Fix struct {
	Message string
	// Safe is set when the fix cannot change behaviour or hide a deeper mistake.
	Safe bool

	file     *File
	edits    []finding.Edit
	includes []*Fix // applied whenever this one is
}

// NewFix returns an empty, unsafe fix.
func (f *File) NewFix(message string) *Fix { return &Fix{Message: message, file: f} }

// Replace replaces [pos, end) by text, whose lines end as the file's do.
func (x *Fix) Replace(pos, end token.Pos, text string) {
	x.edits = append(x.edits, x.file.edit(x.file.offset(pos), x.file.offset(end), text))
}

// Insert inserts text at pos.
func (x *Fix) Insert(pos token.Pos, text string) { x.Replace(pos, pos, text) }

// Source returns the text of [pos, end) as it is stored.
func (x *Fix) Source(pos, end token.Pos) string {
	return string(x.file.content[x.file.offset(pos):x.file.offset(end)])
}

// Indent returns the white space at the start of the line that holds pos.
func (x *Fix) Indent(pos token.Pos) string {
	line := x.file.content[x.file.lineStart(x.file.offset(pos)):x.file.offset(pos)]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// Edits returns the edits in order, each once.
func (x *Fix) Edits() []finding.Edit {
	var edits []finding.Edit
	seen := map[finding.Edit]bool{}
	visited := map[*Fix]bool{}
	for queue := []*Fix{x}; len(queue) > 0; queue = queue[1:] {
		if visited[queue[0]] {
			continue
		}
		visited[queue[0]] = true
		for _, edit := range queue[0].edits {
			if !seen[edit] {
				seen[edit] = true
				edits = append(edits, edit)
			}
		}
		queue = append(queue, queue[0].includes...)
	}
	slices.SortStableFunc(edits, func(a, b finding.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	return edits
}

func (f *File) edit(start, end int, text string) finding.Edit {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", f.newline)
	return finding.Edit{Start: start, End: end, Text: text}
}

func (f *File) offset(pos token.Pos) int { return f.tokens.Offset(pos) }

func (f *File) lineStart(offset int) int { return bytes.LastIndexByte(f.content[:offset], '\n') + 1 }

// nextLine returns the start of the line after the one that holds offset.
func (f *File) nextLine(offset int) int {
	if i := bytes.IndexByte(f.content[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(f.content)
}

// ownLines returns the extent of the lines that hold node, if nothing else is
// on them but a closing // comment.
func (f *File) ownLines(node ast.Node) (start, end int, ok bool) {
	from, to := f.offset(node.Pos()), f.offset(node.End())
	start, end = f.lineStart(from), f.nextLine(to)
	before, after := bytes.TrimSpace(f.content[start:from]), bytes.TrimSpace(f.content[to:end])
	return start, end, len(before) == 0 && (len(after) == 0 || bytes.HasPrefix(after, []byte("//")))
}
