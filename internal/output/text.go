package output

import (
	"bufio"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/upward"
	"github.com/apilint/apilint/internal/usertext"
)

const (
	bold = "1"
	dim  = "2"
	red  = "1;31"
)

func printText(w *bufio.Writer, doc Document) error {
	paint := func(style, text string) string {
		if !doc.Colour {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	var source sourceReader
	for _, f := range doc.Findings {
		fmt.Fprintf(w, "%s %s %s\n", paint(bold, place(doc.WorkDir, f.Location)+":"), f.Message, paint(dim, "("+f.Rule+")"))
		if !doc.Terminal {
			continue
		}
		if before, span, after, ok := source.split(f); ok {
			before, span = displayed(strings.TrimLeft(before, " \t")), displayed(span)
			fmt.Fprintf(w, "    %s%s%s\n", before, span, displayed(after))
			fmt.Fprintf(w, "    %s%s\n", strings.Repeat(" ", cells(before)), paint(red, strings.Repeat("^", max(cells(span), 1))))
		}
	}
	return nil
}

func displayed(source string) string {
	return usertext.Printable(strings.ReplaceAll(source, "\t", " "))
}

// cells returns the width of text on a terminal.
func cells(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}

// place returns as much of path:line:column as is known.
func place(workDir string, location finding.Location) string {
	text := usertext.Printable(upward.Relative(workDir, location.File))
	for _, n := range []int{location.Line, location.Column} {
		if n > 0 {
			text += fmt.Sprintf(":%d", n)
		}
	}
	return text
}

// Describe returns a problem as lines that are safe to print, each after prefix.
func Describe(prefix, workDir string, problem finding.Problem) string {
	text := problemText(workDir, problem)
	if problem.File != "" {
		text = place(workDir, problem.Location) + ": " + text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(prefix + usertext.Printable(strings.TrimRight(line, "\r\n")) + "\n")
	}
	return out.String()
}

// problemText shortens the paths in a message, which errors spell in full.
func problemText(workDir string, problem finding.Problem) string {
	if workDir == "" || workDir == filepath.Dir(workDir) {
		return problem.Message
	}
	return strings.ReplaceAll(" "+problem.Message, " "+workDir+string(filepath.Separator), " ")[1:]
}
