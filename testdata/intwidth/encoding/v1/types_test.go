package v1

func (tested) MarshalJSON() ([]byte, error) { return nil, nil }

type Fixture struct {
	Helper Helper `json:"helper"`
}
