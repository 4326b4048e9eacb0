package swallowederr

import (
	"go/ast"
	"regexp"
	"sort"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/words"
	"github.com/apilint/apilint/internal/rule"
)

var (
	reminder = regexp.MustCompile(`^(?i:todo|fixme|xxx|bug\()`)
	// A directive runs to the end of its line, or to a comment of its own:
	//
	//	//nolint:nilerr // the cache is optional
	//
	// cgo puts /*line*/ directives into the code that vet and golangci-lint show.
	directive = regexp.MustCompile(`^(?://[a-z0-9]+:\S|/[/*]line |//\s*(?:nolint\b|apilint:|lint:|#nosec\b|\+\w)).*?(?:$|\s(//.*))`)
	code      = regexp.MustCompile(`^(?:return(?: [\w.]+,)*(?: [\w.]+(?:\(.*\))?)?|[\w.]+\(.*\)|[\w., ]+ :?= .*|.*\{|\})$`)
	reasoning = regexp.MustCompile(`(?i)n't|\b(?:err|fail|skip|miss|attempt|tr[iy]|retr|exist|possib|availab)|` +
		`\b(?:unless|because|since|so|but|as|may|might|can|cannot|no|not|nothing|only|just|any|anyway|already|fine|ok|okay|safe|harmless|later|again|otherwise)\b`)
	// clauseEnd matches all that comes before a comment's last clause.
	clauseEnd = regexp.MustCompile(`^.*(?:[.;:,]|\s-+)\s+|^.*[(—]`)
	assertion = regexp.MustCompile(`(?i)\b(?:is|are|was|were|will|has|have|means)\b`)
	tolerance = regexp.MustCompile(`(?i)\b(?:ignor(?:e|ed|es|ing)|best.effort|optional|tolerate[sd]?|(?:not|non).(?:an? )?(?:fatal|critical|error))\b`)
)

// isExplained reports whether a comment gives the reason for a masking. It stands
// inside or directly above the check, or beside the return.
func (f *function) isExplained(m masking) bool {
	file, check, source := f.pass.FileAt(m.ret.Pos()), m.failure.fork.check, f.sourceOf(m.failure)
	if f.proseInside(file, check, m.ret) != "" {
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

// onlyDescribes reports whether a comment says what a step does, and nothing about
// its failure. Such a comment ends in an instruction, with no reason after it:
//
//	// Save the index.
//	if err := saveIndex(); err != nil {
func (f *function) onlyDescribes(comment string, source ast.Expr) bool {
	call, clause := asCall(source), clauseEnd.ReplaceAllString(comment, "")
	if call == nil || tolerance.MatchString(comment) || reasoning.MatchString(comment) || assertion.MatchString(clause) {
		return false
	}
	callee := named(f.info, call.Fun)
	return words.Starts(clause, instructions...) || callee != nil && words.Has(callee.Name(), words.First(clause))
}

var instructions = strings.Fields(`add apply build call check compute convert copy create decode delete encode ensure fetch find first
	generate get initialize load look make mark now open parse patch persist read reconcile register reject remove run save send set start
	store then update validate verify wait write`)

// proseInside returns the first prose between a check and the end of its return,
// or of the arm that holds it. One in the other arm of an if is about that arm.
func (f *function) proseInside(file *rule.File, check ast.Node, ret *ast.ReturnStmt) string {
	first, last := check.Pos(), max(check.End(), ret.End())
	statement, ok := check.(*ast.IfStmt)
	if !ok {
		return f.proseOn(file, file.Line(first), file.Line(last))
	}
	first = statement.Cond.Pos() // the call before it may hold comments of its own
	switch {
	case statement.Else == nil:
	case ret.Pos() < statement.Body.End():
		return f.proseOn(file, file.Line(first), max(file.Line(ret.End()), file.Line(statement.Body.End())-1))
	case ret.Pos() < statement.End():
		first = statement.Else.Pos()
	}
	return f.proseOn(file, file.Line(first), file.Line(last))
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
