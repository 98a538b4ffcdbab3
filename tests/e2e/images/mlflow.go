package images

import (
	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/dais-platform/dais/hack/pkg/image"
)

// Names of the images that MLflow's specs run.
const (
	// MLflow contains the server, the client and the drivers for PostgreSQL and S3.
	MLflow = "mlflow"
	// Stores contains PostgreSQL, and SeaweedFS as an S3-compatible server.
	Stores = "stores"
)

const condaPathEnv = "PATH=/opt/conda/bin:/bin"

// mlflowImages defines the images of the MLflow component and of its external stores.
var mlflowImages = []Definition{
	{
		Name:                 MLflow,
		UpstreamRepositories: []string{"ghcr.io/mlflow/mlflow"},
		RequiredBy:           []string{"mlflow"},
		Config:               v1.Config{Env: []string{condaPathEnv}, User: "1000"},
		// The upstream image uses SQLAlchemy 2.0; 2.1 has a different default driver for postgresql://.
		Layers: []LayerBuilder{
			buildBusyboxLayer, buildLibcLayer,
			newCondaLayer("mlflow", "mlflow=3.10.1", "python=3.13", "psycopg2", "boto3", "sqlalchemy=2.0"),
		},
	},
	{
		UpstreamRepositories: []string{"quay.io/brancz/kube-rbac-proxy"},
		RequiredBy:           []string{"mlflow"},
		Config:               v1.Config{Entrypoint: []string{"/kube-rbac-proxy"}, User: "65532:65532"},
		Layers:               []LayerBuilder{newToolLayer("kube-rbac-proxy", "/kube-rbac-proxy")},
	},
	{
		Name:       Stores,
		RequiredBy: []string{"mlflow"},
		Config:     v1.Config{Env: []string{condaPathEnv}, User: "1000"},
		Layers: []LayerBuilder{
			buildBusyboxLayer, buildLibcLayer, newCondaLayer("stores", "postgresql=18", "seaweedfs=4.18"),
			// initdb fails if the UID has no entry in /etc/passwd.
			newFileLayer(image.File{Path: "/etc/passwd", Data: []byte("postgres:x:1000:1000::/tmp:/bin/sh\n")}),
		},
	},
}
