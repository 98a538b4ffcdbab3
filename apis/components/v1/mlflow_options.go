package v1

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/resource"
)

// MLflowOptions contains the settings specific to MLflow.
type MLflowOptions struct {
	// The PersistentVolumeClaim for the database and the artifacts. Unused if both database and artifacts are set.
	// +optional
	Storage MLflowStorage `json:"storage,omitzero"`

	// A PostgreSQL database for runs and models. The default is SQLite on the PersistentVolumeClaim.
	// +optional
	Database MLflowDatabase `json:"database,omitzero"`

	// S3-compatible storage for artifacts. The default is a directory on the PersistentVolumeClaim.
	// +optional
	Artifacts MLflowArtifacts `json:"artifacts,omitzero"`

	// External access through a Route on OpenShift, or an Ingress on other clusters. Disabled by default.
	// +optional
	Expose MLflowExpose `json:"expose,omitzero"`

	// The name of a database backup in the artifact store. The server restarts, and restores it once.
	// +optional
	RestoreFrom DNSName `json:"restoreFrom,omitempty"`
}

// Validate checks what the CRD schema cannot, because OLM v1 blocks an upgrade that adds a rule to an existing field.
func (o *MLflowOptions) Validate() error {
	if size := o.Storage.Size; size != nil && size.Sign() <= 0 {
		return fmt.Errorf("storage.size must be greater than 0, not %s", size)
	}
	return nil
}

// MLflowStorage configures MLflow's PersistentVolumeClaim.
type MLflowStorage struct {
	// The requested size. It can be increased if the StorageClass allows volume expansion. The default is 10Gi.
	// +optional
	Size *resource.Quantity `json:"size,omitempty"`

	// The StorageClass. Immutable once the PersistentVolumeClaim exists. The default is the cluster's default class.
	// +optional
	StorageClassName DNSName `json:"storageClassName,omitempty"`
}

// MLflowDatabase references a PostgreSQL database.
type MLflowDatabase struct {
	// A Secret in the applications namespace whose key "uri" contains postgresql://USER:PASSWORD@HOST:PORT/NAME.
	// +required
	SecretName DNSName `json:"secretName"`
}

// MLflowArtifacts references a location in S3-compatible storage.
type MLflowArtifacts struct {
	// A Secret in the applications namespace with the keys AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and,
	// optionally, AWS_DEFAULT_REGION. The default is the IAM role of the ServiceAccount "mlflow".
	// +optional
	SecretName DNSName `json:"secretName,omitempty"`

	// An existing bucket, with an optional path prefix: "models" or "shared/mlflow".
	// +required
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^[a-z0-9][-.a-z0-9]{1,61}[a-z0-9](/\w[-.\w]*)*$`
	Bucket string `json:"bucket"`

	// The URL of the S3 endpoint, such as https://s3.example.com:9000. The default is Amazon S3.
	// +optional
	// +kubebuilder:validation:MaxLength=255
	// +kubebuilder:validation:Pattern=`^https?://[-.a-z0-9]+(:[0-9]{1,5})?$`
	Endpoint string `json:"endpoint,omitempty"`
}

// MLflowExpose configures external access to MLflow.
type MLflowExpose struct {
	// The host name, which must resolve to the cluster's router or ingress controller.
	// +required
	Host DNSName `json:"host"`

	// The IngressClass. The default is the cluster's default class. Ignored for a Route.
	// +optional
	IngressClassName DNSName `json:"ingressClassName,omitempty"`

	// A Secret in the applications namespace with the TLS certificate for host.
	// The default is the ingress controller's certificate. A Route always uses the router's certificate.
	// +optional
	TLSSecretName DNSName `json:"tlsSecretName,omitempty"`
}
