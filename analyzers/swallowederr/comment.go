package swallowederr

import (
	"go/ast"
	"regexp"
	"sort"
	"strings"

	"github.com/apilint/apilint/internal/rule"
)

var (
	reminder = regexp.MustCompile(`^(?i:todo|fixme|xxx|bug\()`)
	// A directive runs to the end of its line, or to a comment of its own:
	//
	//	//nolint:nilerr // the cache is optional
	directive = regexp.MustCompile(`^(?://[a-z0-9]+:\S|//line |//\s*(?:nolint\b|apilint:|lint:|#nosec\b|\+\w)).*?(?:$|\s(//.*))`)
	code      = regexp.MustCompile(`^(?:return(?: [\w.]+,)*(?: [\w.]+(?:\(.*\))?)?|[\w.]+\(.*\)|[\w., ]+ :?= .*|.*\{|\})$`)
	reasoning = regexp.MustCompile(`(?i)[;:,]|n't|\b(?:err|fail|skip|miss|attempt|tr[iy]|retr)|\b(?:if|when|unless|because|since|so|but|is|are|may|might|can|will|no|not|only|just)\b`)
	tolerance = regexp.MustCompile(`(?i)\b(?:ignor(?:e|ed|es|ing)|best.effort|optional|tolerate[sd]?|(?:not|non).(?:an? )?(?:fatal|critical|error))\b`)
)

// isExplained reports whether a comment gives the reason for a masking. It stands
// inside or directly above the check, or beside the return.
func (f *function) isExplained(m masking) bool {
	file, check, source := f.pass.FileAt(m.ret.Pos()), m.failure.fork.check, f.sourceOf(m.failure)
	// From the condition on, since the call before it may hold comments of its own.
	inside := file.Line(check.Pos())
	if statement, ok := check.(*ast.IfStmt); ok {
		inside = file.Line(statement.Cond.Pos())
	}
	if f.proseOn(file, inside, file.Line(max(check.End(), m.ret.End()))) != "" {
		return true
	}
	above := f.proseAbove(file, check)
	if clause, ok := check.(*ast.CaseClause); ok && above == "" {
		above = f.proseAbove(file, f.index.switchOf[clause])
	}
	if above != "" {
		return source == nil || source.Pos() < check.Pos() || !f.onlyDescribes(above, source)
	}
	// One above an earlier statement is about that, unless it speaks of tolerating.
	return source != nil && tolerance.MatchString(f.proseAbove(file, source))
}

// onlyDescribes reports whether a comment opens with a word of a call's name and has
// nothing to say about its failure:
//
//	// Save the index.
//	if err := saveIndex(); err != nil {
func (f *function) onlyDescribes(comment string, source ast.Expr) bool {
	call := asCall(source)
	if call == nil || named(f.info, call.Fun) == nil || tolerance.MatchString(comment) || reasoning.MatchString(comment) {
		return false
	}
	opening, _ := cutWord(comment)
	return hasWord(named(f.info, call.Fun).Name(), opening)
}

func (f *function) proseAbove(file *rule.File, node ast.Node) string {
	return f.proseOn(file, file.Line(node.Pos())-1, file.Line(node.Pos()))
}

// proseOn returns the first prose in the function that touches a range of lines.
func (f *function) proseOn(file *rule.File, first, last int) string {
	i := sort.Search(len(file.Comments), func(i int) bool { return file.Line(file.Comments[i].End()) >= first })
	for _, group := range file.Comments[i:] {
		if file.Line(group.Pos()) > last {
			break
		}
		if text := prose(group); text != "" && group.Pos() > f.node.Pos() {
			return text
		}
	}
	return ""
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
