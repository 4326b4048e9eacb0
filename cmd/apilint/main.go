// Apilint finds the mistakes that reviewers of Kubernetes-style APIs,
// controllers and servers catch by eye. Run "apilint -h" for its usage.
//
// The same binary serves as a tool for "go vet -vettool" and "go fix -fixtool".
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/output"
	"github.com/apilint/apilint/internal/vet"
)

const (
	exitClean       = 0
	exitFindings    = 1
	exitIncomplete  = 2
	exitInterrupted = 130
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if args := os.Args[1:]; vet.Invoked(args) {
		os.Exit(runVet(args))
	}
	os.Exit(runCommand(os.Args[1:]))
}

// gcPercent trades memory for time: most of the heap is types that stay live
// to the end, and that each collection would mark again.
const gcPercent = 200

func runCommand(args []string) int {
	opts, err := parseArgs(args)
	if errors.Is(err, flag.ErrHelp) {
		return exitStatus(printUsage(os.Stdout))
	}
	if err != nil {
		printProblems("", finding.ProblemsOf(err))
		fmt.Fprintln(os.Stderr, "Run apilint -h for the usage.")
		return exitIncomplete
	}
	switch opts.command {
	case "version":
		return exitStatus(printVersion(os.Stdout))
	case "explain":
		return exitStatus(explain(os.Stdout, opts.args))
	case "baseline":
		return interruptible(opts, (*session).writeBaselines)
	}
	return interruptible(opts, (*session).lint)
}

// interruptible runs a command, and gives up on it soon after Ctrl-C. The type
// checker cannot be cancelled, and every write is atomic, so it does not wait.
func interruptible(opts options, command func(*session, context.Context) int) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s := &session{options: opts, progress: output.StartProgress(os.Stderr)}
	status := make(chan int, 1)
	go func() { status <- command(s, ctx) }()
	select {
	case code := <-status:
		if ctx.Err() == nil {
			return code
		}
	case <-ctx.Done():
		s.progress.Stop()
		select {
		case <-status:
		case <-time.After(200 * time.Millisecond): // enough to remove temporary files
		}
	}
	fmt.Fprintln(os.Stderr, "apilint: interrupted")
	return exitInterrupted
}

func exitStatus(err error) int {
	if err != nil {
		printProblems("", finding.ProblemsOf(err))
		return exitIncomplete
	}
	return exitClean
}

func printProblems(workDir string, problems []finding.Problem) {
	for _, problem := range problems {
		fmt.Fprint(os.Stderr, output.Describe("apilint: ", workDir, problem))
	}
}
