package finding

import (
	"go/token"

	"golang.org/x/tools/go/analysis"
)

// A Fix mends a finding by editing the finding's file.
type Fix struct {
	Message  string
	Safe     bool // cannot change behaviour or hide a deeper mistake
	Withheld bool // unsafe, and the user has not asked for unsafe fixes
	Edits    []Edit
}

// An Edit replaces the bytes [Start, End) of a file.
type Edit struct {
	Start, End int
	Text       string
}

// Offered reports whether there is a fix that may be applied. f may be nil.
func (f *Fix) Offered() bool { return f != nil && !f.Withheld }

// Suggest returns an offered fix as go/analysis spells it. f may be nil.
func (f *Fix) Suggest(file *token.File) []analysis.SuggestedFix {
	if !f.Offered() {
		return nil
	}
	suggested := analysis.SuggestedFix{Message: f.Message}
	for _, edit := range f.Edits {
		suggested.TextEdits = append(suggested.TextEdits, analysis.TextEdit{
			Pos: file.Pos(edit.Start), End: file.Pos(edit.End), NewText: []byte(edit.Text),
		})
	}
	return []analysis.SuggestedFix{suggested}
}
