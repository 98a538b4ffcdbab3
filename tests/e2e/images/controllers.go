package images

import (
	_ "embed"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/dais-platform/dais/hack/pkg/image"
)

// Names of the images that the components' workloads run.
const (
	// RayNode is a stub that implements the commands and health checks that KubeRay uses. It does not contain Ray.
	RayNode = "ray-node"
	// Spark is Apache Spark, for drivers and executors.
	Spark = "spark"
	// Model is a KServe model, packaged as an OCI image.
	Model = "model"
)

var (
	//go:embed scripts/ray.sh
	rayScript []byte
	//go:embed scripts/spark.sh
	sparkScript []byte
)

// The Spark workloads share these layers with the controller, which runs spark-submit.
var (
	sparkEnv = []string{
		"PATH=/opt/conda/bin:/bin", "JAVA_HOME=/opt/conda/lib/jvm",
		"SPARK_HOME=/opt/conda/lib/python3.12/site-packages/pyspark",
		// Minimize JIT and GC overhead: the JVMs are short-lived and share a few CPUs with the cluster.
		"JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
	}
	sparkCondaLayer = newCondaLayer("spark", "pyspark=4.1.2", "python=3.12", "openjdk=21", "bash")
	// Hadoop's login fails if the UID has no entry in /etc/passwd.
	sparkUserLayer = newFileLayer(image.File{Path: "/etc/passwd", Data: []byte("spark:x:185:185::/tmp:/bin/sh\n")})
)

// controllerImages defines the images of the Go controllers and of their workloads. Each controller runs with the UID of its
// upstream image. The notebook controller is missing because it is not published as a Go module.
var controllerImages = []Definition{
	newControllerImage("ray", "quay.io/kuberay/operator", "65532:65532"),
	newControllerImage("jobset", "registry.k8s.io/jobset/jobset", "65532:65532", "trainer"),
	newControllerImage("kueue", "registry.k8s.io/kueue/kueue", "65532:65532"),
	newControllerImage("trainer", "ghcr.io/kubeflow/trainer/trainer-controller-manager", "65532"),
	newControllerImage("trainingoperator", "ghcr.io/kubeflow/training-v1/training-operator", "0"),
	newControllerImage("kserve", "docker.io/kserve/kserve-controller", "65532"),
	{
		UpstreamRepositories: []string{"ghcr.io/kubeflow/spark-operator/controller"},
		RequiredBy:           []string{"sparkoperator"},
		Config:               v1.Config{Entrypoint: []string{"/usr/bin/spark-operator"}, Env: sparkEnv, User: "185:185"},
		Layers: []LayerBuilder{
			buildBusyboxLayer, buildLibcLayer, sparkCondaLayer, sparkUserLayer,
			newToolLayer("sparkoperator", "/usr/bin/spark-operator"),
		},
	},
	{
		Name:       Spark,
		RequiredBy: []string{"sparkoperator"},
		Config:     v1.Config{Entrypoint: []string{"/entrypoint"}, Env: sparkEnv, User: "185:185", WorkingDir: "/tmp"},
		Layers: []LayerBuilder{
			buildBusyboxLayer, buildLibcLayer, sparkCondaLayer, sparkUserLayer,
			newFileLayer(newScriptFile("/entrypoint", sparkScript)),
		},
	},
	{
		Name:       RayNode,
		RequiredBy: []string{"ray"},
		Config:     v1.Config{Env: []string{"PATH=/home/ray/bin:/bin", "HOME=/home/ray"}, User: "1000"},
		Layers: []LayerBuilder{
			buildBusyboxLayer,
			newFileLayer(
				// As in upstream's image, only user 1000 and group 100 can read the directory that contains Ray.
				image.File{Path: "/home/ray/", Mode: 0o750, UID: 1000, GID: 100},
				newScriptFile("/home/ray/bin/ray", rayScript),
				newScriptFile("/bin/bash", []byte("#!/bin/sh\nexec sh \"$@\"\n"))),
		},
	},
	{
		// A stub for the upstream Python program, with the same two arguments: a URI and a destination directory.
		UpstreamRepositories: []string{"docker.io/kserve/storage-initializer"},
		RequiredBy:           []string{"kserve"},
		Config:               v1.Config{Entrypoint: []string{"/bin/sh", "-c", `wget -P "$1" "$0"`}, User: "1000"},
		Layers:               []LayerBuilder{buildBusyboxLayer},
	},
	{
		// Like most model images, this one specifies no user.
		Name:       Model,
		RequiredBy: []string{"kserve"},
		Config:     v1.Config{Env: []string{"PATH=/bin"}},
		Layers:     []LayerBuilder{buildBusyboxLayer, newFileLayer(image.File{Path: "/models/model.bin", Data: []byte("weights")})},
	},
}

// newControllerImage defines an image that contains only the controller that tools/<key> pins.
func newControllerImage(key, repository, user string, dependentKeys ...string) Definition {
	return Definition{
		UpstreamRepositories: []string{repository},
		RequiredBy:           append(dependentKeys, key),
		Config:               v1.Config{Entrypoint: []string{"/manager"}, User: user},
		Layers:               []LayerBuilder{newToolLayer(key, "/manager")},
	}
}

func newScriptFile(path string, content []byte) image.File {
	return image.File{Path: path, Data: content, Mode: 0o755}
}
