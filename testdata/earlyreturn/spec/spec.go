// Package spec holds the input that the fixtures validate.
package spec

import "context"

type Spec struct {
	Meta
	Owner, Kind, Link, Hosts string
	Replicas, Min, Max       int
	TLS                      bool
	Cert, Key                string
	Ports                    []int
	Items                    []Item
	Refs                     []*Item
	Labels                   map[string]string
	Limits                   *Limits
	Backup                   Limits
}

type Meta struct{ Name string }

func (m *Meta) GetName() string { return m.Name }

type Item struct {
	Name   string
	Weight int
}

func (Item) Validate() error { return nil }

type Limits struct{ Memory, CPU int }

func (Limits) Validate(context.Context) error { return nil }

func Verify(*Spec) error { return nil }

type Store interface {
	Get(ctx context.Context, name string) (*Spec, error)
	Ping(name string) error
}

type Operation string

type FeatureGate interface{ Enabled(name string) bool }

// Problems is an error type that combines with others of its kind.
type Problems struct{ messages []string }

func Missing(field string) *Problems { return &Problems{[]string{field}} }

func (p *Problems) Error() string                    { return "problems" }
func (p *Problems) Plus(more ...*Problems) *Problems { return p }
func (p *Problems) Under(field string) *Problems     { return p }
