// +k8s:deepcopy-gen=package
package v1

type Pantry struct {
	Jars  int   `json:"jars"` // want `Pantry.Jars`
	Shelf Shelf `json:"shelf"`
}

type Shelf struct{ Width int } // want `Shelf.Width`

type Cursor struct{ Position int }

type Count int

type Bin[T any] struct {
	Content T `json:"content"`
}
