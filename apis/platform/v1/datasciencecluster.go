package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
)

const (
	// Kind is the kind name of DataScienceCluster.
	Kind = "DataScienceCluster"
	// InstanceName is the name of the singleton DataScienceCluster.
	InstanceName = "default-dsc"
)

// DataScienceCluster describes a machine-learning platform: its components and their configuration.
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=dsc,categories=dais
// +kubebuilder:validation:XValidation:rule="self.metadata.name == 'default-dsc'",message="there is one DataScienceCluster, and its name must be default-dsc"
type DataScienceCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   DataScienceClusterSpec   `json:"spec,omitzero"`
	Status DataScienceClusterStatus `json:"status,omitzero"`
}

// DataScienceClusterSpec is the desired state of the platform. All fields are optional.
type DataScienceClusterSpec struct {
	commonv1.Platform `json:",inline"`

	// The component entries, by key. An omitted component is Removed, unless a Managed component depends on it.
	// `kubectl explain rays.spec --api-version=components.dais.dev/v1`, for example, describes every field of an entry.
	// +optional
	Components Components `json:"components,omitzero"`
}

// DataScienceClusterStatus is the observed state of the platform.
type DataScienceClusterStatus struct {
	commonv1.Status `json:",inline"`

	// The status of each component that is desired or still being removed, by key.
	// +optional
	Components map[string]ComponentSummary `json:"components,omitempty"`
}

// ComponentSummary summarizes the status of one component.
type ComponentSummary struct {
	// The effective management state of the component.
	ManagementState commonv1.ManagementState `json:"managementState"`

	// The components that depend on this one, if the spec omits it and it is installed as a dependency.
	// +optional
	// +listType=atomic
	RequiredBy []string `json:"requiredBy,omitempty"`

	// The version of the last completed rollout.
	// +optional
	Version string `json:"version,omitempty"`

	// The URL of the component's user-facing endpoint, if it has one.
	// +optional
	URL string `json:"url,omitempty"`

	// Conditions that need attention, but do not make the component unready.
	// +optional
	// +listType=atomic
	Warnings []string `json:"warnings,omitempty"`
}

// DataScienceClusterList is a list of DataScienceClusters.
// +kubebuilder:object:root=true
type DataScienceClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []DataScienceCluster `json:"items"`
}
