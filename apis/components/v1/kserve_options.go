package v1

// KServeOptions contains the settings specific to KServe.
type KServeOptions struct {
	// The type of each model's Service: Headed (the default, with a cluster IP) or Headless.
	// +optional
	// +kubebuilder:validation:Enum=Headless;Headed
	RawDeploymentServiceConfig string `json:"rawDeploymentServiceConfig,omitempty"`
}
