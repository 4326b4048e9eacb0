// Release builds apilint's archives and their checksums.
//
//	go run ./tools/release [-o dist] [os/arch ...]
//
// The version is the one that the go command derives from git, so an archive
// made at a tag says so and one made from a changed tree says "+dirty".
package main

import (
	"context"
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/apilint/apilint/internal/tool"
)

var allPlatforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	dir := flag.String("o", "dist", "write the archives into `DIR`")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = allPlatforms
	}
	if err := release(*dir, platforms); err != nil {
		log.Fatal(err)
	}
}

func release(dir string, platforms []string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, platform := range platforms {
		name, content, err := buildArchive(platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(content), name)
		log.Print(filepath.Join(dir, name))
	}
	return os.WriteFile(filepath.Join(dir, "checksums.txt"), checksums, 0o644)
}

func buildArchive(platform string) (name string, content []byte, err error) {
	stage, err := os.MkdirTemp("", "apilint-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage) //nolint:errcheck // a leftover temporary folder harms nothing

	goos, goarch, _ := strings.Cut(platform, "/")
	program, pack, extension := filepath.Join(stage, "apilint"), packTar, ".tar.gz"
	if goos == "windows" {
		program, pack, extension = program+".exe", packZip, ".zip"
	}
	build := tool.Command{Env: []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}}
	if _, _, err := build.Run(context.Background(), "go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", program, "./cmd/apilint"); err != nil {
		return "", nil, err
	}
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", nil, err
	}
	if err := os.CopyFS(filepath.Join(stage, "docs"), os.DirFS("docs")); err != nil {
		return "", nil, err
	}
	content, err = pack(os.DirFS(stage))
	return fmt.Sprintf("apilint_%s_%s_%s%s", strings.Trim(info.Main.Version, "()"), goos, goarch, extension), content, err
}
