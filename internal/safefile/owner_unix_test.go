//go:build unix

package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestReplaceKeepsTheOwner(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can give a file away")
	}
	path := filepath.Join(t.TempDir(), "file")
	var stat syscall.Stat_t
	err := errors.Join(Replace(path, nil, []byte("old")), os.Chown(path, 1234, 5678), Replace(path, []byte("old"), []byte("new")), syscall.Stat(path, &stat))
	if err != nil || stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("got owner %d:%d and error %v", stat.Uid, stat.Gid, err)
	}
}
