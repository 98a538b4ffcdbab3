package v1

import corev1 "k8s.io/api/core/v1"

// DefaultApplicationsNamespace is the default value of spec.applicationsNamespace.
const DefaultApplicationsNamespace = "dais-platform"

// Platform contains the settings that all components share.
type Platform struct {
	// The namespace that components run in. Dais creates it if it is missing and never updates or deletes
	// it. This field is immutable.
	// +optional
	// +kubebuilder:default=dais-platform
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="applicationsNamespace is immutable: to move, delete the DataScienceCluster and create it again"
	ApplicationsNamespace string `json:"applicationsNamespace,omitempty"`

	// Scheduling constraints for all component pods.
	// +optional
	Scheduling Scheduling `json:"scheduling,omitzero"`

	// Registry mirrors and image pull Secrets.
	// +optional
	Images Images `json:"images,omitzero"`

	// The HTTP proxy for component pods. If omitted, the operator's proxy environment variables are used. An empty
	// object disables the proxy.
	// +optional
	Proxy *Proxy `json:"proxy,omitempty"`

	// CA certificates that component pods trust in addition to the public root CAs.
	// +optional
	TrustedCABundle *TrustedCABundle `json:"trustedCABundle,omitempty"`
}

// Scheduling contains the scheduling constraints of every workload.
type Scheduling struct {
	// Added to each workload's node selector.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	NodeSelector map[string]LabelValue `json:"nodeSelector,omitempty"`

	// Added to each workload's tolerations.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// The priority class of every pod.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	PriorityClassName string `json:"priorityClassName,omitempty"`
}

// Images configures image pulls.
type Images struct {
	// Prefix replacements for every image reference of a component. The longest matching prefix is used.
	// +optional
	// +listType=map
	// +listMapKey=from
	// +kubebuilder:validation:MaxItems=128
	Mirrors []Mirror `json:"mirrors,omitempty"`

	// Secrets in the applications namespace that are added to every pod's imagePullSecrets.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=253
	PullSecrets []string `json:"pullSecrets,omitempty"`
}

// Mirror replaces a prefix of an image reference.
type Mirror struct {
	// A registry, optionally with a path, such as quay.io or docker.io/library.
	From ImagePrefix `json:"from"`

	// The replacement prefix, such as mirror.example.com:5000/quay.
	To ImagePrefix `json:"to"`
}

// ImagePrefix is a registry with an optional port and path, and no scheme or tag.
// +kubebuilder:validation:MaxLength=255
// +kubebuilder:validation:Pattern=`^([a-zA-Z0-9][-a-zA-Z0-9.]*|\[[a-fA-F0-9:]+\])(:[0-9]+)?(/[a-z0-9][-a-z0-9._]*)*/?$`
type ImagePrefix string

// Proxy sets HTTP_PROXY, HTTPS_PROXY and NO_PROXY. Use secretName for a URL with credentials.
type Proxy struct {
	// The proxy for http URLs.
	// +optional
	// +kubebuilder:validation:MaxLength=2048
	HTTPProxy string `json:"httpProxy,omitempty"`

	// The proxy for https URLs.
	// +optional
	// +kubebuilder:validation:MaxLength=2048
	HTTPSProxy string `json:"httpsProxy,omitempty"`

	// A Secret in the applications namespace with URLs under HTTP_PROXY or HTTPS_PROXY, instead of httpProxy and httpsProxy.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	SecretName string `json:"secretName,omitempty"`

	// Comma-separated hosts that bypass the proxy. The API server and cluster-local names are always included.
	// +optional
	// +kubebuilder:validation:MaxLength=16384
	NoProxy string `json:"noProxy,omitempty"`
}

// TrustedCABundle references PEM certificates. A change to them triggers a rollout of the workloads.
type TrustedCABundle struct {
	// A ConfigMap in the applications namespace.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	ConfigMapName string `json:"configMapName"`

	// The key that contains the certificates. The default is ca-bundle.crt.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key,omitempty"`
}
