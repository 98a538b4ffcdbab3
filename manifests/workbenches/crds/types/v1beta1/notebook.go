// Package v1beta1 is the version of the Notebook API that the controller reads and writes.
//
// +groupName=kubeflow.org
package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/dais-platform/dais/manifests/workbenches/crds/types/v1"
)

// Notebook has the fields of v1, so no conversion is needed.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Notebook struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   v1.Spec   `json:"spec"`
	Status v1.Status `json:"status,omitempty"`
}
