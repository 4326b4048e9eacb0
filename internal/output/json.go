package output

import (
	"bufio"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/upward"
)

type jsonDocument struct {
	Findings []jsonFinding `json:"findings"`
	Errors   []jsonError   `json:"errors"`
}

type jsonFinding struct {
	Rule        string `json:"rule"`
	Kind        string `json:"kind"`
	File        string `json:"file"`
	Line        int    `json:"line"`
	Column      int    `json:"column"`
	Symbol      string `json:"symbol"`
	Message     string `json:"message"`
	Fingerprint string `json:"fingerprint"`
	Fix         string `json:"fix,omitempty"`
}

type jsonError struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
}

func printJSON(w *bufio.Writer, doc Document) error {
	out := jsonDocument{Findings: []jsonFinding{}, Errors: []jsonError{}}
	for _, f := range doc.Findings {
		out.Findings = append(out.Findings, jsonFinding{
			Rule: f.Rule, Kind: f.Kind, File: upward.Relative(doc.WorkDir, f.File), Line: f.Line, Column: f.Column,
			Symbol: f.Symbol, Message: f.Message, Fingerprint: f.Fingerprint, Fix: fixLabel(f.Fix),
		})
	}
	for _, p := range doc.Problems {
		out.Errors = append(out.Errors, jsonError{upward.Relative(doc.WorkDir, p.File), p.Line, p.Column, problemText(doc.WorkDir, p)})
	}
	return encode(w, out)
}

func fixLabel(fix *finding.Fix) string {
	switch {
	case fix == nil:
		return ""
	case fix.Safe:
		return "safe"
	}
	return "unsafe"
}
