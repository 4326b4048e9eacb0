package since

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/load"
)

// A Comparison is the outcome of holding a result against the base.
type Comparison struct {
	New []finding.Finding
	// BaseProblems kept parts of the base from loading. Findings in those parts
	// count as new.
	BaseProblems []finding.Problem
}

// Compare returns the shown findings of head that the base did not have.
func (b *Base) Compare(ctx context.Context, d *driver.Driver, head *driver.Result) Comparison {
	shown := finding.Shown(head.Reports())
	if len(shown) == 0 {
		return Comparison{}
	}
	graph, err := d.Graph(ctx, b.undo)
	if err != nil {
		return Comparison{shown, finding.ProblemsOf(err)}
	}
	same, differing := b.divide(head, graph)
	base := d.LintRoots(graph, differing)
	old := slices.DeleteFunc(finding.All(append(base.Reports(), same...)), func(f finding.Finding) bool { return !b.had(f.File) })

	// Try the same package first, so that a copy elsewhere is the new one.
	current := b.untouchedFirst(finding.All(head.Reports()), head.Graph)
	current, old = without(current, old, inPackage), without(old, current, inPackage)
	arrived, resident := arrivals(current, graph)
	if len(arrived) > 0 {
		arrived = without(arrived, append(old, b.leftElsewhere(ctx, d, head, graph)...), anywhere)
	}

	comparison := Comparison{New: beyondBaseline(append(arrived, resident...), shown)}
	finding.Sort(comparison.New)
	for _, pkg := range base.Packages {
		// A package that the change added is not missed.
		if len(comparison.New) > 0 && pkg.HasFiles() {
			comparison.BaseProblems = append(comparison.BaseProblems, pkg.Problems...)
		}
	}
	return comparison
}

// divide returns the reports that hold for the base as they do for head, and
// the base's packages that must be linted: those where head has a finding to
// explain, and those that a finding may have moved from.
func (b *Base) divide(head *driver.Result, base *load.Graph) (same []*finding.Report, differing []*load.Package) {
	twins := map[string]driver.Package{}
	for _, pkg := range head.Packages {
		twins[pkg.ID] = pkg
	}
	edited := map[string]bool{}
	for path := range b.undo {
		edited[filepath.Dir(path)] = true
	}
	for _, root := range base.Roots {
		twin, ok := twins[root.ID]
		switch {
		case ok && twin.Key == root.Key && root.Listed() && len(finding.Consulted(twin.Reports)) == 0:
			same = append(same, twin.Reports...)
		case !ok || edited[root.Dir] || len(finding.All(twin.Reports)) > 0:
			differing = append(differing, root)
		}
	}
	return same, differing
}

// These keys say which findings are copies of one mistake.
func inPackage(f finding.Finding) string { return filepath.Dir(f.File) + f.Identity }
func anywhere(f finding.Finding) string  { return f.Identity }

// beyondBaseline keeps no more copies of a mistake than are shown. The baseline
// counts copies, and may have taken the new one for the one that it knows.
func beyondBaseline(fresh, shown []finding.Finding) []finding.Finding {
	room := map[string]int{}
	for _, f := range shown {
		room[inPackage(f)]++
	}
	return slices.DeleteFunc(fresh, func(f finding.Finding) bool {
		room[inPackage(f)]--
		return room[inPackage(f)] < 0
	})
}

// without pairs findings off against others with equal keys, and returns the rest.
func without(findings, others []finding.Finding, key func(finding.Finding) string) (rest []finding.Finding) {
	count := map[string]int{}
	for _, f := range others {
		count[key(f)]++
	}
	for _, f := range findings {
		if count[key(f)]--; count[key(f)] < 0 {
			rest = append(rest, f)
		}
	}
	return rest
}

// untouchedFirst orders findings so that, of several copies of one mistake,
// those on lines that the change wrote are the ones left unpaired.
func (b *Base) untouchedFirst(findings []finding.Finding, head *load.Graph) []finding.Finding {
	written := map[string]map[int]bool{}
	var untouched, touched []finding.Finding
	for _, f := range findings {
		if before, edited := b.undo[f.File]; edited && written[f.File] == nil {
			after, _ := head.ReadFile(f.File) // only the order is at stake
			written[f.File] = writtenLines(string(before), string(after))
		}
		if written[f.File][f.Line] {
			touched = append(touched, f)
		} else {
			untouched = append(untouched, f)
		}
	}
	return append(untouched, touched...)
}

// writtenLines returns the lines of after that are not carried over from before.
func writtenLines(before, after string) map[int]bool {
	lines := map[int]bool{}
	line, offset := 1, 0
	for _, edit := range udiff.Lines(before, after) {
		line += strings.Count(before[offset:edit.Start], "\n")
		for range strings.Count(edit.New, "\n") {
			lines[line] = true
			line++
		}
		offset = edit.End
	}
	return lines
}
