package load

import (
	"crypto/sha256"
	"errors"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/apilint/apilint/internal/cache"
	"github.com/apilint/apilint/internal/outline"
	"github.com/apilint/apilint/internal/overlay"
	"github.com/apilint/apilint/internal/upward"
)

// A digest sums up a file for each of its readers, so that an edit
// invalidates only what it can change.
type digest struct {
	content cache.Key // for the rules
	outline cache.Key // for importers
	header  cache.Key // for the go command, which stops after the imports
	err     error
}

// digestOf returns the digest of a file, as it was when first asked for.
func (l *Loader) digestOf(path string, files overlay.Overlay) digest {
	if _, overlaid := files[path]; overlaid {
		return newDigest(path, files)
	}
	return l.digests.get(path, func() digest { return newDigest(path, nil) })
}

func newDigest(path string, files overlay.Overlay) digest {
	content, err := files.ReadFile(path)
	if err != nil {
		return digest{err: err}
	}
	d := digest{content: sha256.Sum256(content)}
	d.outline, d.header = d.content, d.content
	// Vendored code is most of some trees and is seldom edited, so it gets no finer digests.
	if filepath.Ext(path) == ".go" && !strings.Contains(filepath.ToSlash(path), "/vendor/") {
		d.header = sha256.Sum256(header(content))
		if !strings.HasSuffix(path, "_test.go") {
			d.outline = sha256.Sum256(outline.Strip(content))
		}
	}
	return d
}

// header returns a file up to the end of its imports.
func header(src []byte) []byte {
	file := token.NewFileSet().AddFile("", -1, len(src))
	var s scanner.Scanner
	s.Init(file, src, nil, 0)
	for end := 0; ; {
		switch pos, tok, _ := s.Scan(); tok {
		case token.FUNC, token.TYPE, token.VAR, token.CONST, token.EOF:
			return src[:end]
		default:
			end = min(file.Offset(pos)+1, len(src))
		}
	}
}

// FoldersKey covers the whole content of the source files in some folders.
func (g *Graph) FoldersKey(dirs []string) cache.Key {
	var h cache.Hash
	for _, path := range sourcesInAll(dirs) {
		h.Add(path)
		h.AddKey(g.loader.digestOf(path, g.files).content)
	}
	return h.Key()
}

// Unchanged reports whether the folders' files are still as [Graph.FoldersKey] has them.
func (g *Graph) Unchanged(dirs []string) bool {
	return !slices.ContainsFunc(sourcesInAll(dirs), func(path string) bool {
		_, err := g.ReadFile(path)
		return err != nil && !errors.Is(err, fs.ErrNotExist) // an overlay may have removed it
	})
}

// installed reports whether a package is only imported, and from the toolchain
// or the module cache. Nobody edits those, so their files are identified by
// size and time and not read until they are needed.
func (l *Loader) installed(p *listed) bool { return p.DepOnly && l.inInstalledTree(p.Dir) }

func (l *Loader) inInstalledTree(dir string) bool {
	return upward.Within(l.env.GOROOT, dir) || upward.Within(l.env.GOMODCACHE, dir)
}

// installedKey identifies the files of an installed package.
func (l *Loader) installedKey(p *listed) cache.Key {
	return l.installedKeys.get(p, func() cache.Key {
		var h cache.Hash
		for _, path := range p.sources() {
			if info, err := os.Stat(path); err == nil {
				h.Add(path, strconv.FormatInt(info.Size(), 10), strconv.FormatInt(info.ModTime().UnixNano(), 10))
			}
		}
		return h.Key()
	})
}
