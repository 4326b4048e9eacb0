// Package v1 is another module's API, which shows in its generated code.
package v1

type Quota struct {
	Limit int `json:"limit"`
}

func (in *Quota) DeepCopyInto(out *Quota) { *out = *in }
