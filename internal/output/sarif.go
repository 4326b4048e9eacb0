package output

import (
	"bufio"
	"net/url"
	"strings"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/sarif"

	"github.com/apilint/apilint/internal/help"
	"github.com/apilint/apilint/internal/upward"
)

// These types add what GitHub code scanning needs to those of package sarif.
type (
	sarifLog struct {
		sarif.Log
		Runs []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"` // empty, not absent, closes old alerts
	}
	sarifDriver struct {
		sarif.ToolComponent
		Rules []sarifRule `json:"rules"`
	}
	sarifRule struct {
		sarif.ReportingDescriptor
		FullDescription sarif.Message `json:"fullDescription"`
	}
	sarifInvocation struct {
		sarif.Invocation
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string        `json:"level"`
		Message sarif.Message `json:"message"`
	}
	sarifResult struct {
		sarif.Result
		PartialFingerprints sarifFingerprints `json:"partialFingerprints"`
	}
	sarifFingerprints struct {
		Own string `json:"apilint/v1"`
		// GitHub tracks alerts by this key alone.
		GitHub string `json:"primaryLocationLineHash"`
	}
)

func printSARIF(w *bufio.Writer, doc Document) error {
	root := RepositoryRoot(doc.WorkDir)
	invocation := sarifInvocation{Invocation: sarif.Invocation{ExecutionSuccessful: len(doc.Problems) == 0}}
	for _, p := range doc.Problems {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{sarif.Error, sarifText(strings.TrimSpace(Describe("", root, p)))})
	}
	run := sarifRun{Invocations: []sarifInvocation{invocation}, ColumnKind: "utf16CodeUnits", Results: sarifResults(root, doc)}
	run.Tool.Driver.ToolComponent = sarif.ToolComponent{Name: "apilint", Version: doc.Version, InformationURI: help.HomeURL}
	for _, rule := range doc.Rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(rule))
	}
	return encode(w, sarifLog{Log: sarif.Log{Version: sarif.Version, Schema: "https://json.schemastore.org/sarif-2.1.0.json"}, Runs: []sarifRun{run}})
}

func describeRule(rule *analysis.Analyzer) sarifRule {
	summary := sarif.Message{Text: help.Summary(rule.Doc)}
	return sarifRule{FullDescription: summary, ReportingDescriptor: sarif.ReportingDescriptor{
		ID: rule.Name, ShortDescription: summary, HelpURI: rule.URL,
		Help:                 sarif.Message{Text: help.Text(rule.Doc), Markdown: help.Markdown(rule.Doc)},
		DefaultConfiguration: sarif.ReportingConfiguration{Enabled: true, Level: sarif.Error},
	}}
}

func sarifResults(root string, doc Document) []sarifResult {
	results := []sarifResult{}
	var source sourceReader
	for _, f := range doc.Findings {
		// A pull request shows an alert only if all its lines are in the diff.
		region := sarif.Region{StartLine: f.Line, EndLine: f.Line}
		region.StartColumn, region.EndColumn = source.utf16Columns(f)
		uri := url.URL{Path: upward.Relative(root, f.File)}
		location := sarif.PhysicalLocation{ArtifactLocation: sarif.ArtifactLocation{URI: uri.String()}, Region: region}
		results = append(results, sarifResult{
			Result: sarif.Result{
				RuleID: f.Rule, Kind: sarif.Fail, Level: sarif.Error, Message: sarifText(f.Message),
				Locations: []sarif.Location{{PhysicalLocation: location}}, Suppressions: []sarif.Suppression{},
			},
			PartialFingerprints: sarifFingerprints{f.Fingerprint, f.Fingerprint + ":1"},
		})
	}
	return results
}

// sarifText keeps [text](target) from becoming a link, which is the one piece
// of markup that a plain SARIF message has.
func sarifText(text string) sarif.Message {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarif.Message{Text: text}
}
