package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/apilint/apilint/internal/tool"
)

// golangci-lint is pinned by tools/golangci-lint/go.mod. The plugin in it does
// nothing unless a config names it.
const revivePackage = "github.com/mgechev/revive@v1.17.1"

const (
	configHead = "version: \"2\"\nrun: {allow-parallel-runners: true}\nlinters:\n  default: none\n"
	withPlugin = "  settings: {custom: {apilint: {type: module}}}\n"

	peerConfig     = configHead + "  enable: [errcheck, nilerr, staticcheck]\n  settings: {staticcheck: {checks: [ST1020, ST1021, ST1022]}}\n"
	pluginConfig   = configHead + "  enable: [apilint]\n" + withPlugin
	errcheckConfig = configHead + "  enable: [errcheck]\n"
	bothConfig     = configHead + "  enable: [errcheck, apilint]\n" + withPlugin
)

// A contender is a command to time.
type contender struct {
	name    string
	command []string
	// compiles is set if a run with empty caches takes too long to repeat.
	compiles bool
}

func (b *bench) program(name string) string { return filepath.Join(b.scratch, "bin", name) }

func (b *bench) installTools() error {
	log.Print("building the tools")
	install := func(dir string, packages ...string) error {
		command := tool.Command{Dir: dir, Env: []string{"GOBIN=" + b.program("")}}
		_, _, err := command.Run(context.Background(), "go", append([]string{"install"}, packages...)...)
		return err
	}
	return errors.Join(install(".", "./cmd/apilint", "./tools/bench/stockvet"), install("tools/golangci-lint", "."), install(".", revivePackage))
}

func (b *bench) apilint(name string, flags ...string) contender {
	return contender{name: name, command: append([]string{b.program("apilint")}, flags...)}
}

func (b *bench) vet(name, vettool string) contender {
	return contender{name, []string{"go", "vet", "-vettool=" + b.program(vettool)}, true}
}

func (b *bench) golangci(name, config string) contender {
	return contender{name, []string{b.program("golangci-lint"), "run", "--config", b.write(name+".yml", config)}, true}
}

func (b *bench) revive() contender {
	return contender{name: "revive", command: []string{b.program("revive"), "-config", b.write("revive.toml", "[rule.exported]\n"), "-exclude", "vendor/..."}}
}

func (b *bench) write(name, content string) string {
	path := filepath.Join(b.scratch, name)
	b.note(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// withoutLintCache forgets every linter's findings, and keeps the build cache.
func (b *bench) withoutLintCache() { b.note(os.RemoveAll(filepath.Join(b.scratch, "cache", "lint"))) }

// withoutVetResults makes both vet tools new to the go command, which
// identifies them by content. Bytes after the end of a program are ignored.
func (b *bench) withoutVetResults() {
	for _, name := range []string{"apilint", "stockvet"} {
		b.note(appendTo(b.program(name), "\n"))
	}
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(file, text)
	return errors.Join(err, file.Close())
}
