package output

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/apilint/apilint/internal/upward"
	"github.com/apilint/apilint/internal/usertext"
)

// maxSummaryBytes leaves some room under GitHub's limit of 1 MiB, past which it
// drops the whole summary.
const maxSummaryBytes = 1000 << 10

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// printGitHub prints workflow commands. GitHub shows only ten of them, so all
// findings also go into the job summary.
func printGitHub(w *bufio.Writer, doc Document) error {
	root := RepositoryRoot(doc.WorkDir)
	for _, p := range doc.Problems {
		properties := "title=apilint could not finish"
		if p.Line > 0 {
			properties = fmt.Sprintf("file=%s,line=%d,%s", commandProperty.Replace(upward.Relative(root, p.File)), p.Line, properties)
		}
		fmt.Fprintf(w, "::error %s::%s\n", properties, commandData.Replace(strings.TrimSpace(Describe("", root, p))))
	}
	var source sourceReader
	for _, f := range doc.Findings {
		start, end := source.utf16Columns(f)
		fmt.Fprintf(w, "::error file=%s,line=%d,col=%d,endColumn=%d,title=apilint (%s)::%s\n",
			commandProperty.Replace(upward.Relative(root, f.File)), f.Line, start, end, f.Rule, commandData.Replace(f.Message))
	}
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	summary, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = summary.WriteString(jobSummary(root, doc))
	return cmp.Or(err, summary.Close())
}

func jobSummary(root string, doc Document) string {
	var rows []string
	for _, p := range doc.Problems {
		rows = append(rows, fmt.Sprintf("| | error | %s |\n", markdownText(strings.TrimSpace(Describe("", root, p)))))
	}
	for _, f := range doc.Findings {
		rows = append(rows, fmt.Sprintf("| %s | %s | %s |\n", markdownText(place(root, f.Location)), f.Rule, markdownText(f.Message)))
	}
	var out strings.Builder
	out.WriteString("### apilint: " + Count(len(doc.Findings), "finding"))
	if len(doc.Problems) > 0 {
		out.WriteString(", and the run is incomplete")
	}
	out.WriteString("\n\n")
	if len(rows) > 0 {
		out.WriteString("| Place | Rule | Message |\n|---|---|---|\n")
	}
	for i, row := range rows {
		if out.Len()+len(row) > maxSummaryBytes {
			fmt.Fprintf(&out, "\nA summary has no room for the other %d. The job's log has them all.\n", len(rows)-i)
			break
		}
		out.WriteString(row)
	}
	return out.String() + "\n"
}

// markdownText escapes whatever GitHub's Markdown would not show as it is.
func markdownText(text string) string {
	var out strings.Builder
	for _, r := range usertext.Printable(text) {
		if strings.ContainsRune("\\`*_[]<>&|~!#@$:.", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
