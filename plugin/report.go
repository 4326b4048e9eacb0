package plugin

import (
	"cmp"
	"go/token"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/patch"
)

// report hands findings, which must be in order, to golangci-lint. It places
// them in fresh copies of their files, since in the originals golangci-lint
// would follow //line comments.
func report(pass *analysis.Pass, findings []finding.Finding) error {
	for inFile := range finding.ByFile(findings) {
		content, err := os.ReadFile(inFile[0].File)
		if err != nil {
			return err
		}
		file := pass.Fset.AddFile(inFile[0].File, -1, len(content))
		file.SetLinesForContent(content)
		uniteClashingFixes(inFile)
		for _, f := range inFile {
			pos := file.LineStart(min(f.Line, file.LineCount())) + token.Pos(f.Column-1)
			pass.Report(analysis.Diagnostic{Pos: pos, Category: f.Kind, Message: f.Text(), SuggestedFixes: f.Fix.Suggest(file)})
		}
	}
	return nil
}

// uniteClashingFixes gives one and the same fix to all findings whose fixes
// insert different texts at one place. golangci-lint drops a repeated edit only
// if it directly follows its twin, so two fixes that each add the imports A and
// B would add both twice.
func uniteClashingFixes(inFile []finding.Finding) {
	first, clash := map[int]string{}, map[int]bool{}
	for _, f := range inFile {
		for _, edit := range insertions(f.Fix) {
			first[edit.Start] = cmp.Or(first[edit.Start], edit.Text)
			clash[edit.Start] = clash[edit.Start] || first[edit.Start] != edit.Text
		}
	}
	united := &finding.Fix{Message: "Fix the findings that need the same imports"}
	var fixes []*finding.Fix
	for i, f := range inFile {
		if slices.ContainsFunc(insertions(f.Fix), func(edit finding.Edit) bool { return clash[edit.Start] }) {
			fixes, inFile[i].Fix = append(fixes, f.Fix), united
		}
	}
	edits, _ := patch.Merge(fixes)
	united.Edits = joinInsertions(edits)
}

func insertions(fix *finding.Fix) []finding.Edit {
	if !fix.Offered() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(fix.Edits), func(edit finding.Edit) bool { return edit.Start != edit.End })
}

// joinInsertions makes one edit of all the insertions at each place.
func joinInsertions(edits []finding.Edit) (joined []finding.Edit) {
	at := map[int]int{} // from offset to index in joined
	for _, edit := range edits {
		if edit.Start == edit.End {
			if i, ok := at[edit.Start]; ok {
				joined[i].Text += edit.Text
				continue
			}
			at[edit.Start] = len(joined)
		}
		joined = append(joined, edit)
	}
	return joined
}
