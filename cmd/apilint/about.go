package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint"
	"github.com/apilint/apilint/internal/help"
)

func allRules() []*analysis.Analyzer {
	analyzers, _ := apilint.Analyzers(apilint.Config{}) // the default is valid
	return analyzers
}

func explain(w io.Writer, names []string) error {
	if err := new(apilint.Rules).Only(names...); err != nil {
		return err
	}
	var text strings.Builder
	for _, rule := range allRules() {
		if len(names) == 0 {
			fmt.Fprintf(&text, "%-14s %s\n", rule.Name, help.Summary(rule.Doc))
		} else if slices.Contains(names, rule.Name) {
			text.WriteString(help.Text(rule.Name + ": " + rule.Doc))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// version returns what the go command recorded: a tag, a pseudo-version, or
// "(devel)" if it knew neither.
func version() string {
	info, ok := debug.ReadBuildInfo()
	switch {
	case !ok || info.Main.Version == "":
		return "(devel)"
	case info.Main.Replace != nil:
		return cmp.Or(info.Main.Replace.Version, "(devel)")
	}
	return info.Main.Version
}

func printVersion(w io.Writer) error {
	_, err := fmt.Fprintf(w, "apilint %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
