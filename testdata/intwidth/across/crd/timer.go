package crd

// +kubebuilder:object:root=true

// Timer rings once.
type Timer struct {
	Minutes uint `json:"minutes"` // want `Timer.Minutes`
}
