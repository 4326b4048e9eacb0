// Package help turns a rule's doc.go into the forms in which its text is shown.
package help

import (
	"go/doc/comment"
	"strings"
)

// HomeURL is where the project and its manual live.
const HomeURL = "https://github.com/apilint/apilint"

// URL returns the address of a rule's section in the manual.
func URL(rule string) string { return HomeURL + "/blob/main/docs/rules.md#" + rule }

// Extract returns a rule's text, in go/doc/comment syntax, from the source of
// its doc.go. There it follows the heading "# Analyzer RULE" and "RULE: ".
func Extract(rule, source string) string {
	var lines []string
	for line := range strings.Lines(source) {
		text, ok := strings.CutPrefix(strings.TrimRight(line, "\r\n"), "//")
		if !ok {
			break
		}
		lines = append(lines, strings.TrimPrefix(text, " "))
	}
	_, doc, _ := strings.Cut(strings.Join(lines, "\n"), "# Analyzer "+rule+"\n\n"+rule+": ")
	return doc
}

// Summary returns the first paragraph on one line.
func Summary(doc string) string {
	first, _, _ := strings.Cut(doc, "\n\n")
	return strings.ReplaceAll(first, "\n", " ")
}

// Text returns doc as a terminal should show it.
func Text(doc string) string {
	printer := comment.Printer{TextCodePrefix: "    "}
	return string(printer.Text(new(comment.Parser).Parse(doc)))
}

// Markdown returns doc as Markdown, with headings of the third level.
func Markdown(doc string) string {
	printer := comment.Printer{HeadingID: func(*comment.Heading) string { return "" }}
	var blocks []string
	for _, block := range new(comment.Parser).Parse(doc).Content {
		// The printer would indent code, which loses highlighting.
		code, ok := block.(*comment.Code)
		switch {
		case !ok:
			blocks = append(blocks, string(printer.Markdown(&comment.Doc{Content: []comment.Block{block}})))
		case strings.HasPrefix(code.Text, "rules:"):
			blocks = append(blocks, "```yaml\n"+code.Text+"```\n")
		default:
			blocks = append(blocks, "```go\n"+code.Text+"```\n")
		}
	}
	return strings.Join(blocks, "\n")
}
