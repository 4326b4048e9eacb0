package rule

import (
	"fmt"
	"go/token"
	"go/types"

	"github.com/apilint/apilint/option"
)

// checkSymbols fails if a configured symbol is missing from its package, since
// a misspelt handler would otherwise change the findings without a word.
//
// Only this package and its direct imports are complete under every host.
func checkSymbols(p *Pass, symbols []option.Symbol) error {
	if len(symbols) == 0 {
		return nil
	}
	packages := []*types.Package{p.Pkg}
	for _, imported := range p.Pkg.Imports() {
		if p.Imports(imported.Path()) {
			packages = append(packages, imported)
		}
	}
	for _, symbol := range symbols {
		for _, pkg := range packages {
			names := symbol.In(pkg.Path())
			if names != nil && (pkg == p.Pkg || exported(names)) && !declares(pkg, names) {
				return fmt.Errorf("the config names %s, which package %s does not declare", symbol, pkg.Path())
			}
		}
	}
	return nil
}

// exported reports whether importers are sure to see the symbol.
func exported(names []string) bool {
	for _, name := range names {
		if !token.IsExported(name) {
			return false
		}
	}
	return true
}

func declares(pkg *types.Package, names []string) bool {
	object := pkg.Scope().Lookup(names[0])
	if object == nil || len(names) == 1 {
		return object != nil
	}
	member, _, _ := types.LookupFieldOrMethod(object.Type(), true, pkg, names[1])
	return member != nil
}
