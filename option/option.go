// Package option holds the value types that the rules' options share.
package option

// Common is what every rule can be told. Each rule's Options embeds it.
type Common struct {
	// Enabled turns the rule on or off. Every rule is on by default.
	Enabled *bool `yaml:"enabled,omitempty"`

	// Kinds turns single kinds of finding on or off, by name.
	Kinds map[string]bool `yaml:"kinds,omitempty"`

	// Exclude lists files and folders in which this rule reports nothing.
	Exclude []Glob `yaml:"exclude,omitempty"`
}

// On reports whether the rule is enabled.
func (c Common) On() bool { return c.Enabled == nil || *c.Enabled }
