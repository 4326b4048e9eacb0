package vet

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/patch"
)

// answer hands the go command the findings, or their fixes.
func (t Tool) answer(u *unit, r request, findings []finding.Finding) error {
	if !r.fix {
		if !r.json {
			return nil
		}
		tree, err := json.MarshalIndent(diagnosticTree(u, findings), "", "\t")
		if err != nil {
			return err
		}
		return t.print(u, append(tree, '\n'))
	}
	changes, err := patch.Changes(findings, os.ReadFile)
	if err != nil {
		return err
	}
	if !r.diff {
		return writeArchive(u.FixArchive, changes)
	}
	var diff []byte
	for _, change := range changes {
		diff = append(diff, change.Diff(change.Path, change.Path)...)
	}
	return t.print(u, diff)
}

func (t Tool) print(u *unit, output []byte) error {
	if u.Stdout == "" {
		_, err := t.Stdout.Write(output)
		return err
	}
	return os.WriteFile(u.Stdout, output, 0o600)
}

// writeArchive hands over the fixed files. The go command writes them once no
// build can be reading them.
func writeArchive(path string, changes []patch.Change) error {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, change := range changes {
		member, err := archive.Create(change.Path)
		if err != nil {
			return err
		}
		if _, err := member.Write(change.After); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o600)
}

type diagnostic struct {
	Category string         `json:"category"`
	Posn     string         `json:"posn"`
	End      string         `json:"end"`
	Message  string         `json:"message"`
	Fixes    []suggestedFix `json:"suggested_fixes,omitempty"`
}

type suggestedFix struct {
	Message string     `json:"message"`
	Edits   []textEdit `json:"edits"`
}

type textEdit struct {
	Filename string `json:"filename"`
	Start    int    `json:"start"`
	End      int    `json:"end"`
	New      string `json:"new"`
}

// diagnosticTree groups findings by package and rule, as "go vet -json" shows them.
func diagnosticTree(u *unit, findings []finding.Finding) map[string]map[string][]diagnostic {
	tree := map[string]map[string][]diagnostic{}
	for _, f := range findings {
		d := diagnostic{
			Category: f.Kind,
			Posn:     fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column),
			End:      fmt.Sprintf("%s:%d:%d", f.File, f.Line, max(f.Column, f.EndColumn)),
			Message:  f.Text(), // the go command does not print the rule
		}
		if f.Fix.Offered() {
			d.Fixes = []suggestedFix{{Message: f.Fix.Message}}
			for _, edit := range f.Fix.Edits {
				d.Fixes[0].Edits = append(d.Fixes[0].Edits, textEdit{f.File, edit.Start, edit.End, edit.Text})
			}
		}
		if tree[u.ID] == nil {
			tree[u.ID] = map[string][]diagnostic{}
		}
		tree[u.ID][f.Rule] = append(tree[u.ID][f.Rule], d)
	}
	return tree
}
