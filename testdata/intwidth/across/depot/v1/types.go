package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

type Depot struct {
	metav1.TypeMeta `json:",inline"`

	Bays int `json:"bays"` // want `Depot.Bays`
}
