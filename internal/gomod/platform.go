package gomod

import (
	"bytes"
	"go/build"
	"io"
)

// InEveryBuild reports whether a Go file needs no particular platform and no tag.
func InEveryBuild(name string, content []byte) bool {
	nowhere := build.Context{
		GOOS: "none", GOARCH: "none", Compiler: "gc", ReleaseTags: build.Default.ReleaseTags,
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil },
	}
	matches, err := nowhere.MatchFile("", name)
	return matches && err == nil
}

// isPlatform reports whether word is a GOOS or a GOARCH. go/build keeps its lists
// to itself, but only such a word at the end of a file's name restricts the file.
func isPlatform(word string) bool { return !InEveryBuild("any_"+word+".go", []byte("package p")) }
