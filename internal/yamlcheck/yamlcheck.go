// Package yamlcheck compares YAML with the Go type that it will be decoded into.
//
// The decoder's own strict mode speaks of Go types and knows no suggestions,
// no map keys and no value checks. Errors here speak of keys and places.
package yamlcheck

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/apilint/apilint/internal/spell"
)

// A Checker checks one document. A scalar type with a method
// "Validate() error" is asked about each of its values.
type Checker struct {
	Name string // of the document, for errors

	// MapKeys lists the keys that a map may have, given the struct that holds it.
	MapKeys func(holder reflect.Type) []string

	problems []error
}

// Check returns every way in which node does not fit t.
func (c *Checker) Check(node *yaml.Node, t reflect.Type) error {
	c.check(node, t, nil, "")
	return errors.Join(c.problems...)
}

func (c *Checker) check(node *yaml.Node, t, holder reflect.Type, path string) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case t.Kind() == reflect.String:
		c.checkScalar(node, t, path, "a string")
	case IsNull(node):
	case t.Kind() == reflect.Pointer:
		c.check(node, t.Elem(), holder, path)
	case t.Kind() == reflect.Struct:
		c.checkMapping(node, fieldsOf(t), t, path)
	case t.Kind() == reflect.Map:
		var members []member
		for _, key := range c.MapKeys(holder) {
			members = append(members, member{key, t.Elem()})
		}
		c.checkMapping(node, members, holder, path)
	case t.Kind() == reflect.Slice:
		c.checkList(node, t, path)
	case t.Kind() == reflect.Bool:
		c.checkScalar(node, t, path, "true or false")
	default:
		c.checkScalar(node, t, path, "a number")
	}
}

// A member is a key that a mapping may have.
type member struct {
	key string
	t   reflect.Type
}

func (c *Checker) checkMapping(node *yaml.Node, members []member, holder reflect.Type, path string) {
	var keys []string
	for _, m := range members {
		keys = append(keys, m.key)
	}
	if node.Kind != yaml.MappingNode {
		c.mismatch(node, path, "lines of the form key: value, with keys from "+strings.Join(keys, ", "))
		return
	}
	// Decoding resolves merge keys and refuses duplicates.
	var entries map[string]yaml.Node
	if err := node.Decode(&entries); err != nil {
		c.report(node, path, strings.Join(strings.Fields(err.Error()), " "))
		return
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		value := entries[key]
		if i := slices.Index(keys, key); i >= 0 {
			c.check(&value, members[i].t, holder, strings.TrimPrefix(path+"."+key, "."))
		} else {
			c.report(keyNode(node, key), path, fmt.Sprintf("unknown key %q; %s", key, spell.Hint(key, keys)))
		}
	}
}

// keyNode returns where a key is written, or the mapping if it was merged in.
func keyNode(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[0]
		}
	}
	return mapping
}

func (c *Checker) checkList(node *yaml.Node, t reflect.Type, path string) {
	if node.Kind != yaml.SequenceNode {
		c.mismatch(node, path, "a list, such as [a, b]")
		return
	}
	for i, item := range node.Content {
		c.check(item, t.Elem(), nil, fmt.Sprintf("%s[%d]", path, i))
	}
}

func (c *Checker) checkScalar(node *yaml.Node, t reflect.Type, path, want string) {
	value := reflect.New(t)
	if node.Kind != yaml.ScalarNode || node.Decode(value.Interface()) != nil {
		c.mismatch(node, path, want)
		return
	}
	if checked, ok := reflect.TypeAssert[interface{ Validate() error }](value); ok {
		if err := checked.Validate(); err != nil {
			c.report(node, path, err.Error())
		}
	}
}

// mismatch quotes a scalar, which shows up a character that only looks like a space.
func (c *Checker) mismatch(node *yaml.Node, path, want string) {
	if node.Kind == yaml.ScalarNode {
		want += fmt.Sprintf("; found %.40q", node.Value)
	}
	c.report(node, path, "want "+want)
}

func (c *Checker) report(node *yaml.Node, path, message string) {
	place := c.Name
	if node.Line > 0 {
		place = fmt.Sprintf("%s:%d:%d", c.Name, node.Line, node.Column)
	}
	if path != "" {
		place += ": " + path
	}
	c.problems = append(c.problems, fmt.Errorf("%s: %s", place, message))
}

func fieldsOf(t reflect.Type) []member {
	var members []member
	for _, field := range reflect.VisibleFields(t) {
		if key := Key(field); key != "" && key != "-" {
			members = append(members, member{key, field.Type})
		}
	}
	return members
}

// Key returns the YAML key of a struct field.
func Key(field reflect.StructField) string {
	key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
	return key
}

// IsNull reports whether node is an absent value.
func IsNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// ForgetPositions clears the positions of a tree that was not read from a file.
func ForgetPositions(node *yaml.Node) {
	node.Line, node.Column = 0, 0
	for _, child := range node.Content {
		ForgetPositions(child)
	}
}
