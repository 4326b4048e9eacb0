package output

import (
	"bufio"

	"github.com/apilint/apilint/internal/upward"
)

// A gitlabIssue is an entry of a GitLab code quality report.
type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func printGitLab(w *bufio.Writer, doc Document) error {
	root := RepositoryRoot(doc.WorkDir)
	issues := []gitlabIssue{} // GitLab rejects null
	for _, f := range doc.Findings {
		issue := gitlabIssue{Description: f.Message, CheckName: f.Rule, Fingerprint: f.Fingerprint, Severity: "major"}
		issue.Location.Path, issue.Location.Lines.Begin = upward.Relative(root, f.File), f.Line
		issues = append(issues, issue)
	}
	return encode(w, issues)
}
