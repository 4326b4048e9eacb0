package rule

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Directive is an //apilint:ignore comment, well formed or not.
type Directive struct {
	Comment *ast.Comment
	Rule    string
	Reason  string
	Spaced  bool // written "// apilint:ignore", which godoc would show as prose

	firstLine, lastLine int // what it covers
}

// WellFormed reports whether d can silence anything.
func (d Directive) WellFormed() bool { return d.Reason != "" && !d.Spaced }

// ParseDirective reads a comment of the form //apilint:ignore RULE reason.
func ParseDirective(comment *ast.Comment) (Directive, bool) {
	body, ok := strings.CutPrefix(comment.Text, "//")
	if !ok {
		return Directive{}, false
	}
	trimmed := strings.TrimLeft(body, " \t")
	rest, ok := strings.CutPrefix(trimmed, "apilint:ignore")
	if next, _ := utf8.DecodeRuneInString(rest); !ok || rest != "" && !unicode.IsSpace(next) {
		return Directive{}, false
	}
	d := Directive{Comment: comment, Spaced: trimmed != body}
	if words := strings.Fields(rest); len(words) > 0 {
		d.Rule, d.Reason = words[0], strings.Join(words[1:], " ")
	}
	return d, true
}

func (f *File) findDirectives() []Directive {
	var directives []Directive
	var layout *layout // built only for a file that has a directive
	for _, group := range f.Comments {
		for i, comment := range group.List {
			d, ok := ParseDirective(comment)
			if !ok || d.Spaced && isCodeSample(comment) {
				continue
			}
			if layout == nil {
				layout = f.layout()
			}
			d.firstLine, d.lastLine = layout.coveredLines(group, i)
			directives = append(directives, d)
		}
	}
	return directives
}

func (f *File) indexDirectives() {
	f.covering = map[int][]*Directive{}
	for i := range f.Directives {
		d := &f.Directives[i]
		for line := d.firstLine; d.WellFormed() && line <= d.lastLine; line++ {
			f.covering[line] = append(f.covering[line], d)
		}
	}
}

// directivesFor returns the directives, of any rule, that cover a finding.
func (f *File) directivesFor(found Finding) []*Directive {
	directives := slices.Clip(f.covering[f.Line(found.Pos)])
	if found.Header.IsValid() {
		header := f.Line(found.Header)
		for _, d := range f.covering[header] {
			if f.Line(d.Comment.Pos()) == header {
				directives = append(directives, d)
			}
		}
	}
	return directives
}

// isCodeSample reports whether a comment is a line of a godoc code block.
func isCodeSample(comment *ast.Comment) bool { return strings.HasPrefix(comment.Text, "//\t") }

// layout is where a file's comments stand relative to its code.
type layout struct {
	file       *File
	documented map[*ast.CommentGroup]token.Pos // the end of what a doc comment documents
	hasCode    map[int]bool                    // by line
}

func (f *File) layout() *layout {
	l := &layout{file: f, documented: map[*ast.CommentGroup]token.Pos{}, hasCode: map[int]bool{}}
	ast.Inspect(f.File, func(node ast.Node) bool {
		switch node := node.(type) {
		case nil, *ast.CommentGroup:
			return false
		case *ast.File:
			l.documented[node.Doc] = node.Name.End()
		default:
			l.documented[docOf(node)] = node.End()
		}
		l.hasCode[f.Line(node.Pos())] = true
		l.hasCode[f.Line(node.End()-1)] = true
		return true
	})
	return l
}

// coveredLines returns the lines that the i'th comment of a group silences.
func (l *layout) coveredLines(group *ast.CommentGroup, i int) (first, last int) {
	line := l.file.Line(group.List[i].Pos())
	if l.hasCode[line] {
		return line, line
	}
	if end, ok := l.documented[group]; ok {
		return l.file.Line(group.Pos()), l.file.Line(end)
	}
	// Directives for several rules may be stacked above one line.
	last = line + 1
	for _, below := range group.List[i+1:] {
		if _, ok := ParseDirective(below); !ok {
			break
		}
		last++
	}
	return line + 1, last
}

func docOf(node ast.Node) *ast.CommentGroup {
	switch node := node.(type) {
	case *ast.FuncDecl:
		return node.Doc
	case *ast.GenDecl:
		return node.Doc
	case *ast.TypeSpec:
		return node.Doc
	case *ast.ValueSpec:
		return node.Doc
	case *ast.Field:
		return node.Doc
	}
	return nil
}
