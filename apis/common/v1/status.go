package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Status holds the status fields that all of Dais's Kinds share.
type Status struct {
	// The generation of the spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// A summary of the conditions: Ready, Progressing, Stalled or Deleting.
	// +optional
	Phase string `json:"phase,omitempty"`

	// Ready, Reconciling and Stalled; on the DataScienceCluster also <Kind>Ready for each component.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// The last version whose rollout completed.
	// +optional
	Version string `json:"version,omitempty"`
}

// GetCommonStatus returns the receiver, so that generic code can reach it through a status that embeds it.
func (s *Status) GetCommonStatus() *Status { return s }

// RemovalState is the progress of a component's removal.
// +kubebuilder:validation:Enum=Blocked;InProgress
type RemovalState string

// The removal states.
const (
	RemovalBlocked    RemovalState = "Blocked"
	RemovalInProgress RemovalState = "InProgress"
)

// ComponentStatus is the observed state of a component.
type ComponentStatus struct {
	Status `json:",inline"`

	// The URL of the component's endpoint, if it has one.
	// +optional
	URL string `json:"url,omitempty"`

	// Set during a removal: Blocked while custom resources of the component's CRDs exist, then InProgress.
	// +optional
	RemovalState RemovalState `json:"removalState,omitempty"`

	// The last revision, meaning manifests and settings, that became Ready. Dais keeps repairing it while a change is blocked.
	// +optional
	LastAppliedRevision string `json:"lastAppliedRevision,omitempty"`

	// The last revision that Dais started to apply.
	// +optional
	LastAttemptedRevision string `json:"lastAttemptedRevision,omitempty"`

	// Conditions that need attention, but do not make the component unready.
	// +optional
	// +listType=atomic
	Warnings []string `json:"warnings,omitempty"`

	// The objects that Dais has applied or is about to apply. No other object is ever pruned.
	// +optional
	// +listType=atomic
	Inventory []InventoryEntry `json:"inventory,omitempty"`
}

// MigrationState is the progress of a CRD's storage version migration.
type MigrationState string

// The migration states. A migration is Pending for one reconcile, so that the status reports it before it runs.
const (
	MigrationPending MigrationState = "Pending"
	MigrationRunning MigrationState = "Migrating"
)

// InventoryEntry records one object.
type InventoryEntry struct {
	// The object's API version.
	APIVersion string `json:"apiVersion"`

	// The object's kind.
	Kind string `json:"kind"`

	// The object's namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// The object's name.
	Name string `json:"name"`

	// The object's stage. Objects are applied in ascending and deleted in descending order of stage.
	// +optional
	Stage int32 `json:"stage,omitempty"`

	// If true, Dais never deletes this object.
	// +optional
	Retained bool `json:"keep,omitempty"`

	// The object's UID. Empty until the first apply is known to have succeeded.
	// +optional
	UID types.UID `json:"uid,omitempty"`

	// The object's generation after the last apply.
	// +optional
	Generation int64 `json:"generation,omitempty"`

	// A digest of the last applied manifest.
	// +optional
	DesiredDigest string `json:"wanted,omitempty"`

	// A digest of the set of fields that Dais managed after the last apply.
	// +optional
	ManagedFieldsDigest string `json:"fields,omitempty"`

	// The paths of the fields whose applied values admission control changed.
	// +optional
	MutatedFields string `json:"mutatedFields,omitempty"`

	// For a CRD: Pending or Migrating, while some of its objects may be stored in an older version.
	// +optional
	MigrationState MigrationState `json:"storage,omitempty"`

	// For a CRD: the version in which discovery listed it.
	// +optional
	ServedVersion string `json:"serves,omitempty"`
}
