// +groupName=units.example.com
package units

import depotv1 "example.com/intwidth/v2/across/depot/v1"

// +kubebuilder:object:root=false
type Window struct {
	Label string `json:"label"`
	Edge  Edge   `json:"edge"`
}

type Edge struct {
	Offset int `json:"offset"`
}

type Depot struct{ Main depotv1.Depot }

type Ping struct {
	Pong  *Pong
	Count int
}

type Pong struct{ Ping *Ping }

type Pair[A, B any] struct {
	First  A
	Second B
}
