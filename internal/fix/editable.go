package fix

import (
	"cmp"
	"path/filepath"

	"github.com/apilint/apilint/internal/driver"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/upward"
)

// Editable returns the findings in files that are the user's to change.
func Editable(result *driver.Result, findings []finding.Finding) (editable []finding.Finding) {
	packages := byDir(result)
	for inFile := range finding.ByFile(findings) {
		path := inFile[0].File
		if pkg, ok := packages[filepath.Dir(path)]; ok && pkg.Editable && !linksOut(path, cmp.Or(pkg.ModuleDir, pkg.Dir)) {
			editable = append(editable, inFile...)
		}
	}
	return editable
}

// linksOut reports whether path is a link to something that is not the
// module's own code.
func linksOut(path, moduleDir string) bool {
	target, targetErr := filepath.EvalSymlinks(path)
	root, rootErr := filepath.EvalSymlinks(moduleDir)
	return targetErr != nil || rootErr != nil || !upward.Within(root, target) || upward.Within(filepath.Join(root, "vendor"), target)
}
