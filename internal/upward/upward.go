// Package upward relates paths to the folders above them.
package upward

import (
	"iter"
	"path/filepath"
)

// Dirs yields the absolute folder dir and then each of its parents.
func Dirs(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for current := dir; yield(current); {
			parent := filepath.Dir(current)
			if parent == current {
				return
			}
			current = parent
		}
	}
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// Relative returns path as seen from dir, with forward slashes. On another
// drive it stays absolute.
func Relative(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

// Absolute returns path, starting at dir if it is relative.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
