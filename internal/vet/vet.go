// Package vet answers the protocol by which "go vet -vettool" and
// "go fix -fixtool" run a tool once per package.
//
// It does not use x/tools' unitchecker, which type-checks every dependency in
// order to pass types along in the tool's output (the vetx file). We read the
// compiler's export data instead. That is quicker, and leaves us free to
// withhold the vetx file, without which the go command caches nothing.
package vet

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"go/version"
	"io"
	"os"
	"path/filepath"

	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/finding"
)

// Invoked reports whether the arguments come from the go command.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return last == "-V=full" || last == "-flags" || filepath.Base(last) == "vet.cfg"
}

// Options are the flags that users may pass through the go command.
type Options struct {
	Rules       string
	UnsafeFixes bool
}

// A Tool connects the protocol to the suite.
type Tool struct {
	// Stamp digests all that can change a finding in a main module and that the
	// go command does not know of.
	Stamp    func(context.Context) (string, error)
	SuiteFor func(dir string, options Options) (*analyze.Suite, error)

	Stdout io.Writer
}

type request struct {
	Options
	json, fix, diff bool
}

// A Failure is a unit that could not be checked, or whose findings the go
// command expects on standard error.
type Failure struct {
	Findings []finding.Finding
	Problems []finding.Problem
}

// Run answers one invocation. It returns nil on success.
func (t Tool) Run(ctx context.Context, args []string) *Failure {
	var r request
	flags := flag.NewFlagSet("apilint", flag.ContinueOnError)
	flags.StringVar(&r.Rules, "rules", "", "run only these rules, separated by commas")
	flags.BoolVar(&r.UnsafeFixes, "unsafe-fixes", false, "also offer the fixes that may change behaviour")
	flags.BoolVar(&r.json, "json", false, "print findings as JSON")
	flags.BoolVar(&r.fix, "fix", false, "apply fixes")
	flags.BoolVar(&r.diff, "diff", false, "with -fix, print the patch and write nothing")
	switch args[len(args)-1] {
	case "-V=full":
		return failure(t.printVersion(ctx))
	case "-flags":
		return failure(t.printFlags(flags))
	}
	if err := flags.Parse(args); err != nil {
		return failure(err)
	}
	unit, err := readUnit(flags.Arg(0))
	if err != nil {
		return failure(err)
	}
	if unit.VetxOnly {
		return failure(unit.allowCaching(keysOnVetxOnly()))
	}
	return t.check(unit, r)
}

func failure(err error) *Failure {
	if err == nil {
		return nil
	}
	return &Failure{Problems: finding.ProblemsOf(err)}
}

// printVersion prints the line that the go command puts into its cache keys.
// With "devel" as the version, it takes the build ID alone.
func (t Tool) printVersion(ctx context.Context) error {
	stamp, err := t.Stamp(ctx)
	if err == nil {
		_, err = fmt.Fprintf(t.Stdout, "apilint version devel buildID=%s\n", stamp)
	}
	return err
}

func (t Tool) printFlags(flags *flag.FlagSet) error {
	type description struct {
		Name, Usage string
		Bool        bool
	}
	var all []description
	flags.VisitAll(func(f *flag.Flag) { all = append(all, description{f.Name, f.Usage, f.DefValue == "false"}) })
	return json.NewEncoder(t.Stdout).Encode(all)
}

func (t Tool) check(u *unit, r request) *Failure {
	suite, err := t.SuiteFor(u.Dir, r.Options)
	if err != nil {
		return failure(err)
	}
	loaded, problems := u.load(suite.NeedsTypes())
	reports, err := suite.Run(loaded)
	findings := finding.Shown(reports)
	if problems = append(problems, finding.ProblemsOf(err)...); len(problems) > 0 || len(findings) > 0 && !r.json && !r.fix {
		return &Failure{findings, problems}
	}
	if err := t.answer(u, r, findings); err != nil {
		return failure(err)
	}
	// The stamp covers only main modules, and nothing covers the comments of another package.
	covered := u.inMainModule() && len(finding.Consulted(reports)) == 0
	return failure(u.allowCaching(covered && (len(findings) == 0 || keysOnVetxOnly())))
}

// keysOnVetxOnly reports whether the go command's cache tells a package that
// was vetted from one that was only visited as a dependency. Older ones replay
// either result for the other, and so would lose or invent findings. With
// them, only a clean result is cached, which is right in both roles.
func keysOnVetxOnly() bool { return version.Compare(os.Getenv("GOVERSION"), "go1.27.3") >= 0 }
