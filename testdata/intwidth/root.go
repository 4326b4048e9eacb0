// Package intwidth is not an API: its /v2 is the module's major version.
//
// +groupName=root.example.com
package intwidth

type Settings struct {
	Workers int `json:"workers"`
}
