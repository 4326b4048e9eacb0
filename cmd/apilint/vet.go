package main

import (
	"context"
	"os"

	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/output"
	"github.com/apilint/apilint/internal/project"
	"github.com/apilint/apilint/internal/vet"
)

func runVet(args []string) int {
	failure := vet.Tool{Stamp: project.Stamp, SuiteFor: vetSuite, Stdout: os.Stdout}.Run(context.Background(), args)
	if failure == nil {
		return exitClean
	}
	// Paths stay absolute, and the go command shortens them for the user's folder.
	_ = output.Text.Print(os.Stderr, output.Document{Findings: failure.Findings}) // there is nowhere else to complain
	printProblems("", failure.Problems)
	if len(failure.Problems) > 0 {
		return exitIncomplete
	}
	return exitFindings
}

func vetSuite(dir string, options vet.Options) (suite *analyze.Suite, err error) {
	finder := project.Finder{UnsafeFixes: options.UnsafeFixes}
	if options.Rules != "" {
		if finder.Rules, err = parseRules(options.Rules); err != nil {
			return nil, err
		}
	}
	return finder.Suite(dir)
}
