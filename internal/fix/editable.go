package fix

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/gomod"
	"github.com/apilint/apilint/internal/upward"
)

// Editable returns the findings in files that are the user's to change.
func Editable(result *driver.Result, findings []finding.Finding) (editable []finding.Finding) {
	packages := byDir(result)
	for inFile := range finding.ByFile(findings) {
		path := inFile[0].File
		if pkg, ok := packages[filepath.Dir(path)]; ok && pkg.Editable && isOwn(path, cmp.Or(pkg.ModuleDir, pkg.Dir)) {
			editable = append(editable, inFile...)
		}
	}
	return editable
}

// isOwn reports whether path, or what it links to, is the module's own code.
func isOwn(path, moduleDir string) bool {
	target, targetErr := filepath.EvalSymlinks(path)
	root, rootErr := filepath.EvalSymlinks(moduleDir)
	if targetErr != nil || rootErr != nil || !upward.Within(root, target) || upward.Within(filepath.Join(root, "vendor"), target) {
		return false
	}
	nearest, err := gomod.Find(filepath.Dir(target), os.ReadFile)
	return err == nil && (nearest.Dir == root || nearest.Dir == "")
}
