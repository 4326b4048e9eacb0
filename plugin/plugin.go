// Package plugin registers apilint as a golangci-lint module plugin. Import it
// for its side effect, as "golangci-lint custom" does.
package plugin

import (
	"context"
	"os"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/apilint/apilint"
	"github.com/apilint/apilint/internal/analyze"
	"github.com/apilint/apilint/internal/finding"
	"github.com/apilint/apilint/internal/help"
	"github.com/apilint/apilint/internal/project"
	"github.com/apilint/apilint/internal/rule"
)

const name = "apilint"

func init() { register.Plugin(name, New) }

type plugin struct {
	finder      project.Finder
	settingsKey string
}

// New returns the plugin. settings has the schema of .apilint.yaml. If there
// are none, that file is read.
func New(settings any) (register.LinterPlugin, error) {
	p := new(plugin)
	if mapping, ok := settings.(map[string]any); settings == nil || ok && len(mapping) == 0 {
		return p, nil
	}
	config, err := apilint.DecodeConfig("linters.settings.custom.apilint.settings", settings)
	if err != nil {
		return nil, err
	}
	p.finder.Config = &config
	p.settingsKey, err = project.Key(config)
	return p, err
}

func (*plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers returns the suite as one analyzer, since the rules to run
// depend on the config that each package finds.
func (p *plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	// A wrong config should stop golangci-lint before it compiles everything.
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if _, err := p.finder.Find(dir); err != nil {
		return nil, err
	}
	stamp, err := project.Stamp(context.Background())
	if err != nil {
		return nil, err
	}
	return []*analysis.Analyzer{
		{Name: name, Doc: "check Kubernetes-style APIs, controllers and servers", URL: help.HomeURL, Run: p.run},
		// The names of analyzers are the only part of its cache key that a plugin can set.
		{Name: name + "_" + stamp + p.settingsKey, Doc: "invalidate cached findings", Run: func(*analysis.Pass) (any, error) { return nil, nil }},
	}, nil
}

func (p *plugin) run(pass *analysis.Pass) (any, error) {
	dir, ok := rule.PackageDir(pass.Fset, pass.Files)
	if !ok {
		return nil, nil
	}
	suite, err := p.finder.Suite(dir)
	if err != nil {
		return nil, err
	}
	reports, err := suite.Run(analyze.Unit{ID: pass.Pkg.Path(), Fset: pass.Fset, Files: pass.Files, Pkg: pass.Pkg, Info: pass.TypesInfo, ReadFile: os.ReadFile})
	if err != nil {
		return nil, err
	}
	return nil, report(pass, finding.Shown(reports))
}
