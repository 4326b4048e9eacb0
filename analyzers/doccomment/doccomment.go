package doccomment

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

const (
	kindOther   = "other"
	kindSibling = "sibling"
	kindTypo    = "typo"
	kindCase    = "case"
	kindPartial = "partial"
)

// Analyzer is the rule with its default options.
var Analyzer = New(Options{})

// New returns the rule as an analyzer for any go/analysis driver.
func New(options Options) *analysis.Analyzer { return options.Rule().Analyzer(rule.Project{}) }

// Options configures the rule.
type Options struct {
	option.Common `yaml:",inline"`
}

// Rule describes the configured rule to the suite.
func (o Options) Rule() rule.Rule {
	return rule.Rule{
		Name:       "doccomment",
		Source:     source,
		Kinds:      []rule.Kind{{Name: kindOther}, {Name: kindSibling}, {Name: kindTypo}, {Name: kindCase}, {Name: kindPartial}},
		SyntaxOnly: true,
		ReadsTests: true,
		Common:     o.Common,
		Run:        run,
	}
}

// A mistake is a comment that opens with the wrong name.
type mistake struct {
	opener
	kind    string
	symbol  string
	subject string // the documented thing, as a message calls it
	want    string // the word to write instead
}

func run(pass *rule.Pass) {
	scopes := newScopes(pass.AllFiles)
	for _, file := range pass.Files {
		if m, found := judgePackage(file); found {
			report(pass, file, m)
		}
		eachDeclaration(file, func(d *declaration) {
			if m, found := judge(d, scopes); found {
				report(pass, file, m)
			}
		})
	}
}

func report(pass *rule.Pass, file *rule.File, m mistake) {
	pos := m.pos(file)
	end := pos + token.Pos(len(m.word))
	found := rule.Finding{Kind: m.kind, Pos: pos, End: end, Symbol: m.symbol, Detail: m.word, Message: m.message()}
	if fix, ok := pass.NewFix(pos, fmt.Sprintf("Replace %s with %s", m.word, m.want)); ok && fix.Source(pos, end) == m.word {
		fix.Replace(pos, end, m.want)
		// Under any other kind the whole sentence may have been pasted.
		fix.Safe = m.kind == kindTypo || m.kind == kindCase
		found.Fix = fix
	}
	pass.Report(found)
}

func (m mistake) message() string {
	var format string
	switch m.kind {
	case kindTypo:
		format = "the comment on %s spells the name %s; write %s"
	case kindCase:
		format = "the comment on %s has the name in the wrong case, %s; write %s"
	case kindPartial:
		format = "the comment on %s gives only part of the name, %s; write %s"
	case kindSibling:
		format = "the comment on %s names %s, which is another declaration; write %s, and check that the rest was not copied too"
	default:
		format = "the comment on %s calls it %s; write %s, and check that the rest still holds"
	}
	return fmt.Sprintf(format, m.subject, m.word, m.want)
}
