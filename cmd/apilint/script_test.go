package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   inRepository("testdata/script"),
		Setup: setUpScript,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": cmdStatus, "agree": cmdAgree, "edit": cmdEdit, "encode": cmdEncode, "golangci": cmdGolangci, "repeat": cmdRepeat,
		},
	})
}

func setUpScript(env *testscript.Env) error {
	settings, settingsErr := goEnv()
	self, selfErr := exec.LookPath("apilint")
	// Caches lie in folders whose names keep ./... and git from looking inside.
	hidden := func(name string) string { return filepath.Join(env.WorkDir, ".tmp", name) }
	env.Vars = append(append(env.Vars, settings...),
		"APILINT="+self, "REPOSITORY="+inRepository("."),
		"HOME="+hidden("home"), "APILINT_CACHE="+hidden("apilint"), "GOLANGCI_LINT_CACHE="+hidden("golangci"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	env.Values[startingEnv{}] = env.Vars
	// The go command would otherwise still be writing counters when the script ends.
	telemetry := hidden("home/.config/go/telemetry")
	return errors.Join(settingsErr, selfErr, os.MkdirAll(telemetry, 0o700), os.WriteFile(filepath.Join(telemetry, "mode"), []byte("off"), 0o600))
}

type startingEnv struct{}

// status N program args...: the program must end with status N.
func cmdStatus(ts *testscript.TestScript, _ bool, args []string) {
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// golangci N args...: golangci-lint with the plugin must end with status N.
func cmdGolangci(ts *testscript.TestScript, _ bool, args []string) {
	program, err := golangciLint()
	ts.Check(err)
	cmdStatus(ts, false, append([]string{args[0], program}, args[1:]...))
}

// agree: the three hosts must give the same findings, which become stdout.
func cmdAgree(ts *testscript.TestScript, _ bool, _ []string) {
	lines, err := workplace{ts.MkAbs("."), ts.Value(startingEnv{}).([]string)}.agreed()
	ts.Check(err)
	_, err = fmt.Fprintln(ts.Stdout(), strings.Join(lines, "\n"))
	ts.Check(err)
}

// edit file old new: replaces the first occurrence, with \n for a line end.
// The file keeps its modification time, so that no cache can rely on it.
func cmdEdit(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\e`, "\x1b").Replace
	path, content := ts.MkAbs(args[0]), ts.ReadFile(args[0])
	before, after, found := strings.Cut(content, unescape(args[1]))
	if !found {
		ts.Fatalf("%s lacks %q", args[0], args[1])
	}
	info, err := os.Stat(path)
	ts.Check(err)
	ts.Check(os.WriteFile(path, []byte(before+unescape(args[2])+after), 0o600))
	ts.Check(os.Chtimes(path, info.ModTime(), info.ModTime()))
}

// encode file crlf|bom...
func cmdEncode(ts *testscript.TestScript, _ bool, args []string) {
	for _, encoding := range args[1:] {
		ts.Check(encodeFile(ts.MkAbs(args[0]), encoding))
	}
}

// repeat file marker N: repeats the first occurrence of marker N times.
func cmdRepeat(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[2])
	ts.Check(err)
	cmdEdit(ts, false, []string{args[0], args[1], strings.Repeat(args[1], n)})
}
