package output

import (
	"fmt"
	"strings"

	"github.com/apilint/apilint/internal/finding"
)

// A Summary is the last line of a run.
type Summary struct {
	Findings int
	Editable []finding.Finding // those that a fix may be applied to
	Packages int
	Problems int

	Fixed, FixedFiles int
	DryRun            bool
	Baselined, Stale  int
	Old               int // there at the merge base
}

func (s Summary) String() string {
	var parts []string
	add := func(n int, format string, args ...any) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	fixable, unsafe := s.fixable()
	add(s.Problems, "the run is incomplete (%s)", Count(s.Problems, "error"))
	verb := "fixed"
	if s.DryRun {
		verb = "would fix"
	}
	add(s.Fixed, "%s %s in %s", verb, Count(s.Fixed, "finding"), Count(s.FixedFiles, "file"))
	if s.Fixed > 0 {
		add(1, "%s left in %s", Count(s.Findings, "finding"), Count(s.Packages, "package"))
	} else {
		add(s.Packages, "%s in %s", Count(s.Findings, "finding"), Count(s.Packages, "package"))
	}
	add(fixable, "%d fixable with -fix", fixable)
	add(unsafe, "%d fixable with -fix -unsafe-fixes", unsafe)
	add(s.Old, "%d not new", s.Old)
	add(s.Baselined, "%d hidden by the baseline", s.Baselined)
	add(s.Stale, "%d stale in the baseline (apilint baseline -prune)", s.Stale)
	return strings.Join(parts, "; ")
}

func (s Summary) fixable() (offered, withheld int) {
	for _, f := range s.Editable {
		if f.Fix.Offered() {
			offered++
		} else if f.Fix != nil {
			withheld++
		}
	}
	return offered, withheld
}

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
