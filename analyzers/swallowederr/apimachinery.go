package swallowederr

import (
	"go/ast"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/apilint/apilint/internal/rule"
	"github.com/apilint/apilint/option"
)

const (
	apimachinery = "k8s.io/apimachinery"
	utilRuntime  = apimachinery + "/pkg/util/runtime"

	handleError            option.Symbol = utilRuntime + ".HandleError"
	handleErrorWithContext option.Symbol = utilRuntime + ".HandleErrorWithContext"
	handleErrorWithLogger  option.Symbol = utilRuntime + ".HandleErrorWithLogger"
)

var defaultHandlers = []option.Symbol{handleErrorWithContext, handleErrorWithLogger, handleError}

// apimachineryForm describes a default handler to a package that does not import
// it, and so has no types to ask. It fails if the module's version lacks it.
func apimachineryForm(pass *rule.Pass, handler option.Symbol) (form, bool) {
	f := form{importPath: utilRuntime, name: handler.In(utilRuntime)[0], lead: leadNothing}
	version, since := pass.Module.Requires(apimachinery), ""
	switch handler {
	case handleErrorWithContext:
		f.lead, f.structured, since = leadContext, true, "v0.31.0-alpha.1"
	case handleErrorWithLogger:
		f.lead, f.structured, since = leadLogger, true, "v0.33.0-alpha.1"
	}
	f.callable = canImportUtilRuntime(pass, version)
	if pass.Module.Path == apimachinery {
		return f, declaresFunc(pass.ParseSibling(utilRuntime), f.name)
	}
	return f, semver.Compare(version, since) >= 0
}

// canImportUtilRuntime reports whether the module still builds once this package
// imports the handlers, with no change to go.mod or to the vendor folder.
func canImportUtilRuntime(pass *rule.Pass, version string) bool {
	needs := []string{"k8s.io/klog/v2", "github.com/go-logr/logr"}
	if semver.Compare(version, "v0.19.0-0") < 0 && pass.Module.Requires("k8s.io/klog") != "" {
		needs = []string{"k8s.io/klog"}
	}
	// The package imports nothing else outside the standard library, and no module
	// requires itself, so this also rules out an import cycle.
	if slices.ContainsFunc(needs, func(module string) bool { return pass.Module.Requires(module) == "" }) {
		return false
	}
	return pass.Module.Path == apimachinery || !pass.Module.VendorLacks(utilRuntime)
}

func declaresFunc(files []*ast.File, name string) bool {
	return slices.ContainsFunc(files, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
			function, ok := decl.(*ast.FuncDecl)
			return ok && rule.FuncSymbol(function) == name
		})
	})
}
