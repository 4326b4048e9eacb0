// Package upward walks from a folder towards the root of the file system.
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
