package v1

// ManagementState specifies how Dais reconciles a component.
// +kubebuilder:validation:Enum=Managed;Unmanaged;Removed
type ManagementState string

// The values of ManagementState.
const (
	Managed   ManagementState = "Managed"
	Unmanaged ManagementState = "Unmanaged"
	Removed   ManagementState = "Removed"
)

// RemovalPolicy specifies whether existing custom resources block the removal of a component.
// +kubebuilder:validation:Enum=WhenUnused;Force
type RemovalPolicy string

// The values of RemovalPolicy.
const (
	WhenUnused RemovalPolicy = "WhenUnused"
	Force      RemovalPolicy = "Force"
)

// ComponentConfig contains the settings that every component supports.
// +kubebuilder:validation:XValidation:rule="has(self.managementState) || size(dyn(self)) == 0",message="these settings have no effect without a state: add managementState: Managed, Unmanaged or Removed"
type ComponentConfig struct {
	// Managed installs and reconciles the component. Unmanaged pauses Dais for it. Removed uninstalls it.
	// Managed reverts drift in every field that Dais applies. Unmanaged writes and deletes nothing, so it also suits
	// an external installation. Removed retains CRDs, namespaces and PersistentVolumeClaims. An omitted component is
	// Removed, unless a Managed component depends on it.
	// +optional
	ManagementState ManagementState `json:"managementState,omitempty"`

	// WhenUnused, the default, blocks removal while custom resources of the component's CRDs exist.
	// Force removes the component; those resources are retained without a controller.
	// +optional
	RemovalPolicy RemovalPolicy `json:"removalPolicy,omitempty"`

	// Adopt existing objects of the same name that Dais did not create, instead of reporting a conflict.
	// +optional
	AdoptExisting bool `json:"adoptExisting,omitempty"`

	// Overrides for individual workloads. They take precedence over the platform settings.
	// +optional
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	Workloads []Workload `json:"workloads,omitempty"`

	// Patches for any other field, applied in order after the other settings. Each must match an object.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	Patches []Patch `json:"patches,omitempty"`
}

// ComponentSpec combines a component entry with the platform settings. The operator writes it; edit the
// DataScienceCluster instead.
type ComponentSpec struct {
	ComponentConfig `json:",inline"`
	Platform        `json:",inline"`

	// The digest of the manifests that may be rolled out. After an operator upgrade, it is updated once the
	// component's dependencies are Ready. Until then, only drift is corrected.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	Revision string `json:"revision,omitempty"`
}
