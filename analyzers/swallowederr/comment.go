package swallowederr

import (
	"go/ast"
	"regexp"
	"sort"
	"strings"
)

var (
	reminder = regexp.MustCompile(`^(?i:todo|fixme|xxx|bug\()`)
	// A directive runs to the end of its line, or to a comment of its own:
	//
	//	//nolint:nilerr // the cache is optional
	directive = regexp.MustCompile(`^(?://[a-z0-9]+:\S|//line |//\s*(?:nolint\b|apilint:|lint:|#nosec\b|\+\w)).*?(?:$|\s(//.*))`)
	code      = regexp.MustCompile(`^(?:return(?: [\w.]+,)*(?: [\w.]+(?:\(.*\))?)?|[\w.]+\(.*\)|[\w., ]+ :?= .*|.*\{|\})$`)
	tolerance = regexp.MustCompile(`(?i)\b(?:ignor(?:e|ed|es|ing)|best.effort|optional|tolerate[sd]?|(?:not|non).(?:an? )?(?:fatal|critical|error))\b`)
)

// isExplained reports whether a comment gives the reason for a masking. It stands
// inside or directly above the check, or beside the return. One directly above the
// call that failed mostly describes that call, so it must speak of tolerating.
func (f *function) isExplained(m masking) bool {
	file := f.pass.FileAt(m.ret.Pos())
	check := m.failure.fork.check
	first, last := file.Line(check.Pos()), file.Line(max(check.End(), m.ret.End()))

	// between returns the prose that touches a range of lines.
	between := func(first, last int) string {
		var text strings.Builder
		i := sort.Search(len(file.Comments), func(i int) bool { return file.Line(file.Comments[i].End()) >= first })
		for ; i < len(file.Comments) && file.Line(file.Comments[i].Pos()) <= last && text.Len() == 0; i++ {
			if group := file.Comments[i]; group.Pos() > f.node.Pos() {
				text.WriteString(prose(group))
			}
		}
		return text.String()
	}
	if between(first-1, last) != "" {
		return true
	}
	if clause, ok := check.(*ast.CaseClause); ok {
		if line := file.Line(f.index.switchOf[clause].Pos()); between(line-1, line) != "" {
			return true
		}
	}
	source := f.sourceOf(m.failure)
	return source != nil && tolerance.MatchString(between(file.Line(source.Pos())-1, file.Line(source.Pos())))
}

// prose returns what is left of a comment without directives, commented-out
// code, and all that follows a TODO.
func prose(group *ast.CommentGroup) string {
	var kept []string
	for _, comment := range group.List {
		text := comment.Text
		if match := directive.FindStringSubmatch(text); match != nil {
			text = match[1]
		}
		for line := range strings.Lines(text) {
			line = strings.Trim(line, "/* \t\r\n")
			if reminder.MatchString(line) {
				return strings.Join(kept, " ")
			}
			if letter.MatchString(line) && !code.MatchString(line) {
				kept = append(kept, line)
			}
		}
	}
	return strings.Join(kept, " ")
}
