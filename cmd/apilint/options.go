package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/apilint/apilint"
	"github.com/apilint/apilint/internal/output"
	"github.com/apilint/apilint/internal/spell"
)

const usage = `apilint finds mistakes in Kubernetes-style APIs, controllers and servers.

Usage:
  apilint [flags] [packages]            lint; the default is ./...
  apilint baseline [-prune] [packages]  accept the present findings
  apilint explain [RULE]                list the rules, or describe one
  apilint version
  go vet -vettool=$(which apilint) ./...

Flags, with one dash or two:
%s
Exit status: 0 if clean, 1 if there are findings, 2 if the run is incomplete.
Settings are read from .apilint.yaml, at or above each package. APILINT_CACHE
names the cache folder, or is "off".
`

type options struct {
	command string // "" to lint
	args    []string

	dir, config, tags, since      string
	rules                         []string
	format                        output.Format
	fix, unsafeFixes, diff, prune bool
}

// commandFlags lists the flags that each command takes.
var commandFlags = map[string][]string{
	"":         {"C", "config", "tags", "rules", "format", "fix", "unsafe-fixes", "diff", "since"},
	"baseline": {"C", "config", "tags", "rules", "prune"},
	"explain":  {"C"},
	"version":  {"C", "version"},
}

func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("apilint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.format = output.Text
	flags.StringVar(&o.dir, "C", ".", "run in `DIR`")
	flags.StringVar(&o.config, "config", "", "read settings from `FILE` for all packages")
	flags.StringVar(&o.tags, "tags", "", "build tags: a `LIST`, separated by commas")
	flags.Func("rules", "run only the rules in `LIST`, separated by commas", func(list string) error {
		names, err := parseRules(list)
		o.rules = append(o.rules, names...)
		return err
	})
	flags.Var(&o.format, "format", "print findings in `FORMAT`: text, json, sarif, github or gitlab")
	flags.BoolVar(&o.fix, "fix", false, "apply the safe fixes")
	flags.BoolVar(&o.unsafeFixes, "unsafe-fixes", false, "with -fix or -diff, also those that may change behaviour")
	flags.BoolVar(&o.diff, "diff", false, "print the fixes as a patch and write nothing")
	flags.Func("since", "report only what is new since the merge base with `REV`", func(rev string) error {
		if o.since = rev; rev == "" {
			return errors.New("name a branch, tag or commit")
		}
		return nil
	})
	flags.BoolVar(&o.prune, "prune", false, "with baseline, only remove the entries that are fixed")
	flags.BoolFunc("version", "print the version", func(string) error { o.command = "version"; return nil })
	return flags
}

func parseRules(list string) ([]string, error) {
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	if len(names) == 0 {
		return nil, errors.New("name at least one rule")
	}
	return names, new(apilint.Rules).Only(names...)
}

// parseArgs takes flags before, between and after the other arguments.
func parseArgs(args []string) (options, error) {
	var o options
	flags := o.flags()
	for {
		if err := flags.Parse(args); err != nil {
			return o, err
		}
		if flags.NArg() == 0 {
			break
		}
		o.args, args = append(o.args, flags.Arg(0)), flags.Args()[1:]
	}
	if len(o.args) > 0 && o.args[0] == "help" {
		return o, flag.ErrHelp
	}
	if len(o.args) > 0 && o.args[0] != "" && commandFlags[o.args[0]] != nil {
		o.command, o.args = o.args[0], o.args[1:]
	}
	return o, o.check(flags)
}

func (o *options) check(flags *flag.FlagSet) error {
	var problems []error
	flags.Visit(func(f *flag.Flag) {
		if !slices.Contains(commandFlags[o.command], f.Name) {
			problems = append(problems, fmt.Errorf("-%s does not go with %q", f.Name, strings.TrimSpace("apilint "+o.command)))
		}
	})
	if o.command == "" && len(o.args) > 0 && !strings.ContainsAny(o.args[0], "./") {
		for command := range commandFlags {
			if command != "" && spell.Distance(o.args[0], command) <= 2 {
				problems = append(problems, fmt.Errorf("%q is no command; did you mean %q?", o.args[0], command))
			}
		}
	}
	if o.diff && o.format != output.Text {
		problems = append(problems, errors.New("-diff prints a patch, so it does not go with -format"))
	}
	if o.command == "version" && len(o.args) > 0 || o.command == "explain" && len(o.args) > 1 {
		problems = append(problems, fmt.Errorf("too many arguments for apilint %s", o.command))
	}
	return errors.Join(problems...)
}

func printUsage(w io.Writer) error {
	var lines strings.Builder
	new(options).flags().VisitAll(func(f *flag.Flag) {
		value, text := flag.UnquoteUsage(f)
		fmt.Fprintf(&lines, "  %-16s %s\n", "-"+f.Name+" "+value, text)
	})
	_, err := fmt.Fprintf(w, usage, &lines)
	return err
}
