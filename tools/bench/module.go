package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/apilint/apilint/internal/tool"
	"github.com/apilint/apilint/internal/upward"
)

func (b *bench) moduleDir() string { return filepath.Join(b.scratch, "module") }

// copyModule copies a module, downloads what it needs, and picks the file to edit.
func (b *bench) copyModule(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := os.CopyFS(b.moduleDir(), os.DirFS(dir)); err != nil {
		return err
	}
	if err := anchorReplacements(filepath.Join(b.moduleDir(), "go.mod"), dir); err != nil {
		return err
	}
	if _, err := b.goList("-test", "-deps"); err != nil { // for its downloads
		return err
	}
	// The package halfway up the import graph has importers, but not all of them.
	files, err := b.goList("-deps", "-f", "{{if and (not .DepOnly) .GoFiles}}{{.Dir}}/{{index .GoFiles 0}}{{end}}")
	if err != nil || len(files) == 0 {
		return cmp.Or(err, errors.New("the module has no packages"))
	}
	b.editedFile = files[len(files)/2]
	log.Printf("the edited file is %s", upward.Relative(b.moduleDir(), b.editedFile))
	return nil
}

func (b *bench) goList(flags ...string) ([]string, error) {
	command := tool.Command{Dir: b.moduleDir(), Env: []string{"GOWORK=off"}}
	out, _, err := command.Run(context.Background(), "go", slices.Concat([]string{"list"}, flags, []string{"./..."})...)
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), err
}

// anchorReplacements keeps replacements that lie outside the module pointing there.
func anchorReplacements(goMod, originalDir string) error {
	data, err := os.ReadFile(goMod)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(goMod, data, nil)
	if err != nil {
		return err
	}
	for _, r := range slices.Clone(file.Replace) {
		if strings.HasPrefix(r.New.Path, "..") {
			if err := file.AddReplace(r.Old.Path, r.Old.Version, filepath.Join(originalDir, r.New.Path), ""); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(goMod, modfile.Format(file.Syntax), 0o600)
}

// edit adds an exported function, so that every importer must be looked at again.
func (b *bench) edit() {
	b.edits++
	b.note(appendTo(b.editedFile, fmt.Sprintf("\nfunc BenchEdit%d() int { return %[1]d }\n", b.edits)))
}
