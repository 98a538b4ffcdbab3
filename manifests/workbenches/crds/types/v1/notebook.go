// Package v1 describes the Notebook API, so that controller-gen can write its CRD. Upstream's own types are in no
// Go module that is served.
//
// This module requires the release of k8s.io/api that the notebook controller is built with. A newer pod field would
// be accepted and then silently dropped by the controller; left out of the schema, kubectl refuses it.
//
// +groupName=kubeflow.org
package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Notebook runs one pod behind a Service of the same name.
//
// +kubebuilder:object:root=true
// +kubebuilder:storageversion
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Stopped,type=string,JSONPath=`.metadata.annotations.kubeflow-resource-stopped`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:validation:XValidation:rule="self.metadata.name.matches('^[a-z][-a-z0-9]{0,51}$')",message="the name must suit a Service and a StatefulSet: a letter first, no dots, at most 52 characters"
type Notebook struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec"`
	Status Status `json:"status,omitempty"`
}

// Spec is what a user asks for.
type Spec struct {
	Template Template `json:"template"`
}

// Template holds the pod. The controller reads the first container and its first port unchecked, and would crash
// for everyone on a Notebook without them.
type Template struct {
	// +kubebuilder:validation:XValidation:rule="size(self.containers) > 0",message="a Notebook needs a container"
	// +kubebuilder:validation:XValidation:rule="size(self.containers) == 0 || !has(self.containers[0].ports) || size(self.containers[0].ports) > 0",message="name a port in the first container, or leave ports out for 8888"
	Spec corev1.PodSpec `json:"spec"`
}

// Status mirrors the pod's.
type Status struct {
	Conditions     []corev1.PodCondition `json:"conditions,omitempty"`
	ReadyReplicas  int32                 `json:"readyReplicas,omitempty"`
	ContainerState corev1.ContainerState `json:"containerState,omitempty"`
}
