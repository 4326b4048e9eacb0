package v3

// Reply has no +groupName marker, whatever this sentence says.
type Reply struct {
	Humidity int `json:"humidity"`
}
