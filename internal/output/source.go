package output

import (
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/upward"
	"github.com/apilint/apilint/internal/usertext"
)

// A sourceReader gives the source of findings that come in order.
type sourceReader struct {
	file  string
	lines []string
}

// split returns a finding's line in three parts, the middle one being the
// finding. It fails if the file is no longer as it was.
func (s *sourceReader) split(f finding.Finding) (before, span, after string, ok bool) {
	if s.file != f.File {
		content, _ := os.ReadFile(f.File)
		s.file, s.lines = f.File, strings.Split(strings.TrimPrefix(string(content), usertext.ByteOrderMark), "\n")
	}
	if f.Line > len(s.lines) {
		return "", "", "", false
	}
	line := strings.TrimRight(s.lines[f.Line-1], "\r")
	start, end := f.Column-1, len(line)
	if f.EndColumn > 0 {
		end = f.EndColumn - 1
	}
	if start > end || end > len(line) {
		return "", "", "", false
	}
	return line[:start], line[start:end], line[end:], true
}

// utf16Columns returns a finding's columns as SARIF and GitHub count them.
func (s *sourceReader) utf16Columns(f finding.Finding) (start, end int) {
	before, span, _, ok := s.split(f)
	if !ok {
		return f.Column, max(f.Column, f.EndColumn)
	}
	start = 1 + len(utf16.Encode([]rune(before)))
	return start, start + len(utf16.Encode([]rune(span)))
}

// RepositoryRoot returns the folder from which CI services expect paths.
func RepositoryRoot(workDir string) string {
	for dir := range upward.Dirs(workDir) {
		// Without git, a job gets an archive in the folder that these variables name.
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == os.Getenv("GITHUB_WORKSPACE") || dir == os.Getenv("CI_PROJECT_DIR") {
			return dir
		}
	}
	return workDir
}
