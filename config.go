package apilint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/apilint/apilint/internal/yamlcheck"
	"github.com/apilint/apilint/option"
)

// Config is the content of .apilint.yaml. Its zero value is the default.
type Config struct {
	// Exclude lists files and folders in which no rule reports anything.
	Exclude []option.Glob `yaml:"exclude,omitempty"`

	// UnsafeFixes also offers the fixes that may change behaviour.
	UnsafeFixes bool `yaml:"unsafe-fixes,omitempty"`

	// Rules holds the options of each rule.
	Rules Rules `yaml:"rules,omitempty"`

	// Dir is the folder that globs are relative to. If it is empty, that is the
	// root of each package's module.
	Dir string `yaml:"-"`

	// Baseline lists the fingerprints of findings that are not to be reported.
	Baseline []string `yaml:"-"`
}

// bareGlob matches a value that YAML takes for an alias.
var bareGlob = regexp.MustCompile(`(?m)^[^#"'\n]*[\[,-] *\*`)

func quotingHint(data []byte) string {
	bare := bareGlob.FindIndex(data)
	if bare == nil {
		return ""
	}
	return fmt.Sprintf("; if the * on line %d starts a glob, put the glob in quotes", 1+bytes.Count(data[:bare[1]], []byte("\n")))
}

// ParseConfig reads a config in YAML. The error lists every mistake, each
// with its place in the file called name.
func ParseConfig(name string, data []byte) (Config, error) {
	var document yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return Config{}, nil
	} else if err != nil {
		return Config{}, fmt.Errorf("%s: %w%s", name, err, quotingHint(data))
	}
	for {
		var extra yaml.Node
		if err := decoder.Decode(&extra); errors.Is(err, io.EOF) {
			return decodeConfig(name, document.Content[0])
		} else if err != nil {
			return Config{}, fmt.Errorf("%s: %w", name, err)
		}
		if !yamlcheck.IsNull(extra.Content[0]) {
			return Config{}, fmt.Errorf("%s:%d: a second YAML document would be ignored; remove the --- and merge the two", name, extra.Line)
		}
	}
}

// DecodeConfig reads a config that another program has already parsed into
// maps and slices. name says in errors where it came from.
func DecodeConfig(name string, settings any) (Config, error) {
	var node yaml.Node
	if err := node.Encode(settings); err != nil {
		return Config{}, fmt.Errorf("%s: %w", name, err)
	}
	yamlcheck.ForgetPositions(&node)
	return decodeConfig(name, &node)
}

// Validate reports every unknown kind and malformed value in c.
func (c Config) Validate() error {
	_, err := DecodeConfig("config", c)
	return err
}

func decodeConfig(name string, node *yaml.Node) (Config, error) {
	checker := yamlcheck.Checker{Name: name, MapKeys: func(options reflect.Type) []string {
		return describe(reflect.Zero(options), nil).KindNames()
	}}
	if err := checker.Check(node, reflect.TypeFor[Config]()); err != nil {
		return Config{}, err
	}
	var config Config
	if err := node.Decode(&config); err != nil {
		return Config{}, fmt.Errorf("%s: %w", name, err)
	}
	return config, nil
}
