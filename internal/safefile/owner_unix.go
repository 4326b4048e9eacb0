//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters to root in a container, who alone may give a file away.
func keepOwner(path string, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, int(stat.Uid), int(stat.Gid))
	}
}
