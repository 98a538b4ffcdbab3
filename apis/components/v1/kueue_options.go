package v1

// KueueOptions contains the settings specific to Kueue.
type KueueOptions struct {
	// The name of the ClusterQueue that Dais creates once and never updates. The default is "default".
	// +optional
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	DefaultClusterQueueName string `json:"defaultClusterQueueName,omitempty"`

	// The name of the LocalQueue that Dais manages in each namespace labelled dais.dev/project=true. The default is "default".
	// +optional
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	DefaultLocalQueueName string `json:"defaultLocalQueueName,omitempty"`
}
