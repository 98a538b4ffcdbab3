package v1

// WorkbenchesOptions contains the settings specific to Workbenches.
type WorkbenchesOptions struct {
	// The idle time in minutes after which a notebook is stopped. By default, idle notebooks are not stopped.
	// +optional
	// +kubebuilder:validation:Minimum=1
	IdleTimeoutMinutes int32 `json:"idleTimeoutMinutes,omitempty"`
}
