// Package v1alpha1 is the API of the backup operator.
//
// +groupName=backup.example.com
package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Backup copies volumes on a schedule.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Backup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   BackupSpec   `json:"spec"`
	Status BackupStatus `json:"status,omitempty"`
}

// BackupSpec is what to copy, and when.
type BackupSpec struct {
	// Schedule is a cron expression.
	Schedule string `json:"schedule"`

	// Volumes names the claims to copy.
	Volumes []string `json:"volumes"`

	// Keep is the number of copies to keep.
	Keep int `json:"keep"`
}

// BackupSpec is what the operator last saw.
type BackupStatus struct {
	// ObservedGeneration is the generation that the schedule follows.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
}

// BackupList is a page of backups.
//
// +kubebuilder:object:root=true
type BackupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Backup `json:"items"`
}
