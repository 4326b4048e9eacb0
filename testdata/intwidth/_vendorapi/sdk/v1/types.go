// Package v1 has a version in its path and nothing else of an API.
package v1

type Disk struct {
	Size uint64 `json:"size"`
}
