package v1

import corev1 "k8s.io/api/core/v1"

// Workload overrides fields of one Deployment, StatefulSet, DaemonSet, Job or CronJob of a component.
type Workload struct {
	// The workload's name, as printed by `dais render`.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// The replica count. Ignored once an autoscaler has scaled the workload.
	// +optional
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	Replicas *int32 `json:"replicas,omitempty"`

	// Overrides scheduling.nodeSelector.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	NodeSelector map[string]LabelValue `json:"nodeSelector,omitempty"`

	// Overrides scheduling.tolerations.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// Replaces the pods' affinity.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// Replaces the pods' topology spread constraints.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// Overrides for individual containers or init containers.
	// +optional
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	Containers []Container `json:"containers,omitempty"`
}

// LabelValue is the value of a node label.
// +kubebuilder:validation:MaxLength=63
type LabelValue string

// Container overrides fields of one container of a workload.
type Container struct {
	// The container's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`

	// Replaces the image. images.mirrors also applies to this value.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	Image string `json:"image,omitempty"`

	// Appended to the default arguments. An argument of the form --flag=value replaces that flag's default value.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=4096
	Args []string `json:"args,omitempty"`

	// Merged by name into the default environment variables.
	// +optional
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=128
	Env []corev1.EnvVar `json:"env,omitempty"`

	// Overrides the specified requests and limits. If a request would exceed its limit, the default value is
	// adjusted to match the override.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
}

// Patch is an inline patch in kustomize format.
type Patch struct {
	// The objects to patch. A strategic merge patch may identify its target by kind and metadata.name instead.
	// +optional
	Target *PatchTarget `json:"target,omitempty"`

	// A strategic merge patch or a JSON 6902 patch, in YAML or JSON. It cannot change an object's
	// identity, modify a CRD or use YAML aliases.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=65536
	Patch string `json:"patch"`
}

// PatchTarget selects the objects that match all of its fields.
type PatchTarget struct {
	// The API group, as a regular expression.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Group string `json:"group,omitempty"`

	// The API version, as a regular expression.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Version string `json:"version,omitempty"`

	// The kind, as a regular expression.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Kind string `json:"kind,omitempty"`

	// The name, as a regular expression.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name,omitempty"`

	// The namespace, as a regular expression.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Namespace string `json:"namespace,omitempty"`

	// A label selector.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	LabelSelector string `json:"labelSelector,omitempty"`

	// An annotation selector.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	AnnotationSelector string `json:"annotationSelector,omitempty"`
}
