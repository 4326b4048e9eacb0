package rule

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/rewrite"
	"github.com/apilint/apilint/internal/usertext"
)

// A Finding is a mistake as a rule describes it.
type Finding struct {
	Kind     string
	Pos, End token.Pos

	// Symbol is Type.Field, Recv.Method or Func. It defaults to [Pass.SymbolAt].
	Symbol string

	// Message is one line that names the symbol, what is wrong and what to do.
	Message string

	// Detail tells this mistake from others of its kind in the same symbol, and
	// goes into the fingerprint. Users store fingerprints in baselines, so it
	// holds no position and no wording of ours, only source such as [Code] gives,
	// and must not change once released.
	Detail string

	// Header, if set, is the line that opens the branch which the finding is
	// about. A directive at the end of that line silences it too.
	Header token.Pos

	Fix *rewrite.Fix
}

// pending is a finding that has passed the filters and awaits its fingerprint.
type pending struct {
	Finding
	file *File
}

// Report reports a finding unless its file, its kind or a directive rules it out.
//
// Rules report kinds that are off too: a directive for one is not stale.
func (p *Pass) Report(f Finding) {
	file := fileAt(p.Files, f.Pos)
	if file == nil || p.silenced(file, f) || !slices.Contains(p.report.Kinds, f.Kind) {
		return
	}
	if f.Symbol == "" {
		f.Symbol = p.SymbolAt(f.Pos)
	}
	f.Message = usertext.Printable(f.Message) // it quotes source, and hosts print it as it is
	p.pending = append(p.pending, pending{f, file})
}

func (p *Pass) silenced(file *File, f Finding) (silenced bool) {
	for _, d := range file.directivesFor(f) {
		if d.Rule == p.rule.Name {
			p.report.UsedDirectives = append(p.report.UsedDirectives, file.Location(d.Comment.Pos()))
			silenced = true
		}
	}
	return silenced
}

// finish completes the findings and hands the visible ones to the host.
func (p *Pass) finish() *finding.Report {
	// Tests come last, so that a host that leaves them out counts copies alike.
	slices.SortStableFunc(p.pending, func(a, b pending) int {
		return cmp.Or(compareBool(a.file.Test, b.file.Test), cmp.Compare(a.file.Path, b.file.Path), cmp.Compare(a.Pos, b.Pos))
	})
	copies := map[string]int{}
	for _, f := range p.pending {
		p.report.Findings = append(p.report.Findings, p.identify(f, copies))
	}
	p.attachFixes()
	for i, f := range p.report.Findings {
		if !f.Baselined {
			p.host.Report(p.diagnostic(p.pending[i], f.Fix))
		}
	}
	return p.report
}

func (p *Pass) identify(f pending, copies map[string]int) finding.Finding {
	found := finding.Finding{
		Location: f.file.Location(f.Pos),
		Rule:     p.rule.Name, Kind: f.Kind, Symbol: f.Symbol, Message: f.Message,
		Identity: digest(p.rule.Name, f.Kind, f.Symbol, f.Detail),
	}
	if f.End > f.Pos && f.file.Line(f.End) == found.Line {
		found.EndColumn = f.file.Location(f.End).Column
	}
	if found.Line == 1 && p.hasByteOrderMark(f.file) {
		found.Column -= len(usertext.ByteOrderMark)
		found.EndColumn = max(found.EndColumn-len(usertext.ByteOrderMark), 0)
	}
	inPackage := digest(p.packageOf(f.file), found.Identity)
	copies[inPackage]++
	found.Fingerprint = digest(inPackage, strconv.Itoa(copies[inPackage]))
	found.Baselined = p.project.Baseline[found.Fingerprint]
	return found
}

// hasByteOrderMark matters because go/token counts the mark as three columns.
func (p *Pass) hasByteOrderMark(f *File) bool {
	content, _ := readFile(p.host, f.Path)
	return bytes.HasPrefix(content, []byte(usertext.ByteOrderMark))
}

// packageOf names a file's package alike under every host, however the user
// spelt it on the command line.
func (p *Pass) packageOf(f *File) string {
	dir := filepath.Dir(f.Path)
	importPath, ok := p.Module.ImportPath(dir)
	if !ok {
		importPath = filepath.ToSlash(dir)
	}
	if f.Test && strings.HasSuffix(f.Name.Name, "_test") {
		return importPath + " test"
	}
	return importPath
}

// attachFixes settles the imports of the fixes that will be applied together.
func (p *Pass) attachFixes() {
	offered := map[*File][]*rewrite.Fix{}
	withheld := func(fix *rewrite.Fix) bool { return !fix.Safe && !p.project.UnsafeFixes }
	for i, f := range p.pending {
		if f.Fix != nil && !withheld(f.Fix) && !p.report.Findings[i].Baselined {
			offered[f.file] = append(offered[f.file], f.Fix)
		}
	}
	for file, fixes := range offered {
		p.editors[file].RemoveFreedImports(fixes)
	}
	for i, f := range p.pending {
		if f.Fix != nil {
			p.report.Findings[i].Fix = &finding.Fix{Message: f.Fix.Message, Safe: f.Fix.Safe, Withheld: withheld(f.Fix), Edits: f.Fix.Edits()}
		}
	}
}

func (p *Pass) diagnostic(f pending, fix *finding.Fix) analysis.Diagnostic {
	return analysis.Diagnostic{
		Pos: f.Pos, End: f.End, Category: f.Kind, Message: f.Message, URL: p.host.Analyzer.URL,
		SuggestedFixes: fix.Suggest(f.file.tokens),
	}
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
