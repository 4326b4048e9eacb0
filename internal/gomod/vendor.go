package gomod

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/upward"
)

// VendorList returns the path of the file that lists what is vendored for the
// module or workspace in dir.
func VendorList(dir string) string { return filepath.Join(dir, "vendor", "modules.txt") }

// VendorLacks reports whether m is built from a vendor folder, its own or its
// workspace's, that does not hold a package.
func (m Module) VendorLacks(importPath string) bool {
	list, err := os.ReadFile(VendorList(m.vendorRoot()))
	return !errors.Is(err, fs.ErrNotExist) && !slices.Contains(strings.Fields(string(list)), importPath)
}

func (m Module) vendorRoot() string {
	for dir := range upward.Dirs(m.Dir) {
		_, noWorkspace := os.Stat(filepath.Join(dir, "go.work"))
		_, noVendor := os.Stat(VendorList(dir))
		if noWorkspace == nil && noVendor == nil {
			return dir
		}
	}
	return m.Dir
}
