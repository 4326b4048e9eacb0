// Package output prints findings for people and for CI services.
package output

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/spell"
)

// A Document is the result of a run, with what is needed to print it.
type Document struct {
	Findings []finding.Finding
	Problems []finding.Problem

	WorkDir string
	Version string
	Rules   []*analysis.Analyzer

	Terminal bool // show source lines
	Colour   bool
}

// A Format is a way of printing a document. It is a [flag.Value].
type Format string

// Text is the default format.
const Text Format = "text"

// The writer keeps its first error, so a printer need not look at each.
var printers = map[Format]func(*bufio.Writer, Document) error{
	Text: printText, "json": printJSON, "sarif": printSARIF, "github": printGitHub, "gitlab": printGitLab,
}

func (f *Format) String() string { return string(*f) }

// Set chooses a format by name.
func (f *Format) Set(name string) error {
	if printers[Format(name)] == nil {
		var names []string
		for _, format := range slices.Sorted(maps.Keys(printers)) {
			names = append(names, string(format))
		}
		return fmt.Errorf("unknown format; %s", spell.Hint(name, names))
	}
	*f = Format(name)
	return nil
}

// Print writes a document in the format.
func (f Format) Print(w io.Writer, doc Document) error {
	buffered := bufio.NewWriter(w)
	err := printers[f](buffered, doc)
	return cmp.Or(buffered.Flush(), err)
}

func encode[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
