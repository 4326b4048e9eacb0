// Schema prints the JSON Schema of .apilint.yaml, made from the Go types and
// their doc comments. It is a module of its own, to keep its libraries out of
// programs that link the plugin.
package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/apilint/apilint"
	"github.com/apilint/apilint/internal/help"
)

func main() {
	schema, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(schema); err != nil {
		log.Fatal(err)
	}
}

func generate() (*jsonschema.Schema, error) {
	reflector := jsonschema.Reflector{FieldNameTag: "yaml", DoNotReference: true, Anonymous: true, Mapper: enumeration}
	// The reflector derives import paths from paths below the working directory.
	if err := os.Chdir("../.."); err != nil {
		return nil, err
	}
	if err := reflector.AddGoComments(reflect.TypeFor[apilint.Config]().PkgPath(), "."); err != nil {
		return nil, err
	}
	for name, comment := range reflector.CommentMap {
		reflector.CommentMap[name] = strings.Join(strings.Fields(comment), " ")
	}
	schema := reflector.Reflect(apilint.Config{})
	schema.Title, schema.Description = "apilint", "The content of .apilint.yaml."
	return schema, describeRules(schema.Properties.Value("rules"))
}

func enumeration(t reflect.Type) *jsonschema.Schema {
	enum, ok := reflect.TypeAssert[interface{ Enum() []string }](reflect.New(t))
	if !ok {
		return nil
	}
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range enum.Enum() {
		schema.Enum = append(schema.Enum, value)
	}
	return schema
}

// describeRules adds what the types do not say: each rule's summary and kinds.
func describeRules(rules *jsonschema.Schema) error {
	analyzers, err := apilint.Analyzers(apilint.Config{})
	for _, analyzer := range analyzers {
		rule := rules.Properties.Value(analyzer.Name)
		rule.Description = help.Summary(analyzer.Doc)
		kinds := rule.Properties.Value("kinds")
		kinds.Properties, kinds.AdditionalProperties = jsonschema.NewProperties(), jsonschema.FalseSchema
		for _, kind := range apilint.KindNames(analyzer.Name) {
			kinds.Properties.Set(kind, &jsonschema.Schema{Type: "boolean"})
		}
	}
	return err
}
