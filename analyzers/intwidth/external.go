package intwidth

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strings"

	"golang.org/x/mod/module"

	"github.com/apilint/apilint/internal/rule"
)

// apis knows which packages are external APIs, and which fields each answers for.
type apis struct {
	*encoding
	options  Options
	external map[*types.Package]bool
	surfaces map[*types.Package]*surface
}

func newAPIs(pass *rule.Pass, options Options) *apis {
	return &apis{newEncoding(pass), options, map[*types.Package]bool{}, map[*types.Package]*surface{}}
}

func (a *apis) isExternal(pkg *types.Package) bool {
	external, known := a.external[pkg]
	if !known {
		importPath := a.importPath(pkg)
		external = !a.options.SkipPackages.Match(importPath) && (a.options.Packages.Match(importPath) || a.detect(pkg))
		a.external[pkg] = external
	}
	return external
}

// importPath also names a package that was given to the host as a list of files.
func (a *apis) importPath(pkg *types.Package) string {
	if pkg == a.pass.Pkg && pkg.Path() == "command-line-arguments" {
		if importPath, ok := a.pass.Module.ImportPath(filepath.Dir(a.pass.Files[0].Path)); ok {
			return importPath
		}
	}
	return pkg.Path()
}

func (a *apis) detect(pkg *types.Package) bool {
	files := a.sourceOf(pkg)
	switch {
	case slices.ContainsFunc(files, hasRootObject):
		return true
	case !a.isVersioned(pkg):
		return false
	case slices.ContainsFunc(files, hasAPIMarker), slices.ContainsFunc(a.declaredTypes(pkg), embedsTypeMeta):
		return true
	case len(files) > 0:
		return pkg != a.pass.Pkg && slices.ContainsFunc(files, spellsTypeMeta)
	}
	// Another module's markers are out of sight, but not the code generated from
	// them. Of an indirect import only the path is certain.
	return !a.isVisible(pkg) || slices.ContainsFunc(a.declaredTypes(pkg), func(t *types.TypeName) bool {
		return isTypeMeta(t.Type()) || hasDeepCopy(t)
	})
}

// sourceOf returns the files of a package of this module.
func (a *apis) sourceOf(pkg *types.Package) []*ast.File {
	if pkg != a.pass.Pkg {
		return slices.DeleteFunc(a.pass.ParseSibling(pkg.Path()), func(f *ast.File) bool { return f.Name.Name != pkg.Name() })
	}
	var files []*ast.File
	for _, f := range a.pass.AllFiles {
		files = append(files, f.File)
	}
	return files
}

// isVisible reports whether every host shows all of a package's exported types.
func (a *apis) isVisible(pkg *types.Package) bool {
	return pkg == a.pass.Pkg || a.pass.Imports(pkg.Path())
}

// declaredTypes returns the package-level types that every host shows.
func (a *apis) declaredTypes(pkg *types.Package) []*types.TypeName {
	if !a.isVisible(pkg) {
		return nil
	}
	return slices.DeleteFunc(typesIn(pkg), func(t *types.TypeName) bool {
		if pkg == a.pass.Pkg {
			return a.pass.FileAt(t.Pos()) == nil // in a test file
		}
		return !t.Exported()
	})
}

func typesIn(pkg *types.Package) []*types.TypeName {
	var names []*types.TypeName
	for _, name := range pkg.Scope().Names() {
		if t, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
			names = append(names, t)
		}
	}
	return names
}

var version = regexp.MustCompile(`^v\d+((alpha|beta)\d*)?$`)

// isVersioned reports whether a package's path ends in an API version. The /v2
// of a module is none, unless the package is called v2 as well.
func (a *apis) isVersioned(pkg *types.Package) bool {
	importPath := a.importPath(pkg)
	last := path.Base(importPath)
	_, major, _ := module.SplitPathVersion(importPath)
	isModule := importPath == a.pass.Module.Path || a.pass.Module.Requires(importPath) != ""
	return version.MatchString(last) && (!isModule || major == "" || pkg.Name() == last)
}

func hasAPIMarker(file *ast.File) bool {
	return hasMarker(file, func(marker string, _ token.Pos) bool {
		return strings.HasPrefix(marker, "+groupName") || strings.HasPrefix(marker, "+k8s:") || strings.HasPrefix(marker, "+kubebuilder:")
	})
}

// hasRootObject looks for the marker above a type. A blank line often parts the two.
func hasRootObject(file *ast.File) bool {
	return hasMarker(file, func(marker string, pos token.Pos) bool {
		value, ok := strings.CutPrefix(marker, "+kubebuilder:object:root")
		if !ok || value != "" && value != "=true" && value != ":=true" {
			return false
		}
		i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() > pos })
		if i == len(file.Decls) {
			return false
		}
		decl, ok := file.Decls[i].(*ast.GenDecl)
		return ok && decl.Tok == token.TYPE
	})
}

// hasMarker reports whether match accepts a comment line that starts with "+".
func hasMarker(file *ast.File, match func(marker string, pos token.Pos) bool) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !strings.Contains(comment.Text, "+") {
				continue
			}
			for line := range strings.Lines(strings.TrimSuffix(comment.Text[len("//"):], "*/")) {
				if line = strings.TrimSpace(line); strings.HasPrefix(line, "+") && match(line, comment.Pos()) {
					return true
				}
			}
		}
	}
	return false
}

func embedsTypeMeta(t *types.TypeName) bool {
	s, ok := t.Type().Underlying().(*types.Struct)
	if !ok || t.IsAlias() {
		return false
	}
	for field := range s.Fields() {
		if field.Embedded() && isTypeMeta(pointee(field.Type())) {
			return true
		}
	}
	return false
}

// isTypeMeta accepts apimachinery's two types of that name, and the copies that
// projects keep so as not to depend on it.
func isTypeMeta(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Name() != "TypeMeta" {
		return false
	}
	kind, _, _ := types.LookupFieldOrMethod(named, false, nil, "Kind")
	return kind != nil || strings.HasPrefix(named.Obj().Pkg().Path(), "k8s.io/apimachinery/")
}

// spellsTypeMeta stands in for [embedsTypeMeta] where only syntax is complete.
func spellsTypeMeta(file *ast.File) bool {
	for node := range ast.Preorder(file) {
		if field, ok := node.(*ast.Field); ok && len(field.Names) == 0 {
			if selector, ok := field.Type.(*ast.SelectorExpr); ok && selector.Sel.Name == "TypeMeta" {
				return true
			}
		}
	}
	return false
}

func hasDeepCopy(t *types.TypeName) bool {
	method, index, _ := types.LookupFieldOrMethod(t.Type(), true, nil, "DeepCopyInto")
	return method != nil && len(index) == 1 && !t.IsAlias()
}
