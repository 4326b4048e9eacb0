// Package baseline reads, updates and writes the list of accepted findings.
//
// The file has a version line and then one entry per line, sorted, so that
// branches merge. Only an entry's fingerprint hides a finding. The rest is for
// reviewers, and tells which run may remove the entry.
package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/apilint/apilint/internal/safefile"
)

// FileName is the name under which a baseline is found.
const FileName = ".apilint-baseline"

const (
	version = "1"
	header  = "# Findings that apilint accepts. Drop the fixed ones with: apilint baseline -prune"
)

// A Baseline is the content of one file.
type Baseline struct {
	Path    string
	Entries []Entry

	stored []byte // nil if there is no file yet

	// People annotate baselines, and a rewrite keeps what they wrote.
	opening, closing []string
}

// An Entry is one accepted finding.
type Entry struct {
	File        string // relative to the baseline, with forward slashes
	Rule, Kind  string
	Symbol      string
	Fingerprint string

	above  []string // comment lines
	beside string
}

// New returns an empty baseline that is yet to be saved at path.
func New(path string) *Baseline { return &Baseline{Path: path, opening: []string{header}} }

const word = `("(?:[^"\\]|\\.)*"|[^\s"#]\S*)`

var (
	lineEnd     = regexp.MustCompile(`\r\n?|\n`)
	versionLine = regexp.MustCompile(`^version\s+(\d+)$`)
	// api/v1/types.go intwidth/platform Crate.Slots 5d41402abc4b2a76 # shipped in v1.2
	entryLine = regexp.MustCompile(`^` + word + `\s+(\w+)/(\w+)\s+` + word + `\s+([0-9a-f]{16})\s*(#.*)?$`)
)

// Parse reads the content of the baseline at name.
func Parse(name string, data []byte) (*Baseline, error) {
	text, _, err := transform.String(transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()), string(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p := parser{Baseline: Baseline{Path: name, stored: data}}
	for i, line := range lineEnd.Split(text, -1) {
		if err := p.read(strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	p.closing = p.comments
	return &p.Baseline, nil
}

type parser struct {
	Baseline
	versioned bool
	comments  []string // since the last line that was not one
}

func (p *parser) read(line string) error {
	switch {
	case line == "":
	case line[0] == '#':
		p.comments = append(p.comments, line)
	case strings.HasPrefix(line, "<<<<<<<"):
		return errors.New("the baseline has an unresolved merge conflict; keep the entries of both sides, then run apilint baseline -prune")
	case versionLine.MatchString(line):
		if found := versionLine.FindStringSubmatch(line)[1]; found != version {
			return fmt.Errorf("the baseline has format version %s, and this apilint reads version %s; upgrade apilint", found, version)
		}
		p.opening, p.comments, p.versioned = append(p.opening, p.comments...), nil, true
	case !p.versioned:
		return errors.New(`the baseline is damaged: it must begin with "version ` + version + `"; restore it from version control`)
	default:
		return p.readEntry(line)
	}
	return nil
}

func (p *parser) readEntry(line string) error {
	if m := entryLine.FindStringSubmatch(line); m != nil {
		file, fileErr := unquote(m[1])
		symbol, symbolErr := unquote(m[4])
		if fileErr == nil && symbolErr == nil {
			p.Entries = append(p.Entries, Entry{File: file, Rule: m[2], Kind: m[3], Symbol: symbol, Fingerprint: m[5], above: p.comments, beside: m[6]})
			p.comments = nil
			return nil
		}
	}
	return errors.New("the baseline is damaged: want FILE RULE/KIND SYMBOL FINGERPRINT; mend or remove this line")
}

// Save writes the baseline, unless its file has changed since it was read.
func (b *Baseline) Save() error { return safefile.Replace(b.Path, b.stored, b.format()) }

func (b *Baseline) format() []byte {
	entries := slices.Clone(b.Entries)
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Symbol, b.Symbol), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	lines := append(slices.Clone(b.opening), "version "+version)
	for _, e := range entries {
		lines = append(lines, e.above...)
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s/%s %s %s %s", quote(e.File), e.Rule, e.Kind, quote(e.Symbol), e.Fingerprint, e.beside)))
	}
	newline := "\n"
	if bytes.Contains(b.stored, []byte("\r\n")) {
		newline = "\r\n"
	}
	return []byte(strings.Join(append(lines, b.closing...), newline) + newline)
}

// Fingerprints returns the fingerprints of all entries.
func (b *Baseline) Fingerprints() []string {
	var fingerprints []string
	for _, entry := range b.Entries {
		fingerprints = append(fingerprints, entry.Fingerprint)
	}
	return fingerprints
}

func quote(text string) string {
	if quoted := strconv.Quote(text); text == "" || strings.ContainsAny(text, " #<") || quoted[1:len(quoted)-1] != text {
		return quoted
	}
	return text
}

func unquote(text string) (string, error) {
	if text[0] == '"' {
		return strconv.Unquote(text)
	}
	return text, nil
}
