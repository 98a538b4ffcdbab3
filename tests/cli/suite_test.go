// Package cli_test runs the dais binary against a real API server and the real operator.
package cli_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
	"github.com/dais-platform/dais/tests/cluster/process"
)

const (
	// manifestsV1 and manifestsV2 select two releases of a small synthetic component that replaces ray.
	manifestsV1 = "--manifests=testdata/v1"
	manifestsV2 = "--manifests=testdata/v2"

	// widgetManifest is a custom resource of the synthetic component.
	widgetManifest = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: mine, namespace: default}\nspec: {size: 3}\n"
)

// DataScienceCluster specs.
const (
	managedRaySpec    = "{components: {ray: {managementState: Managed}}}"
	allComponentsSpec = `{components: {jobset: &on {managementState: Managed}, kserve: *on, kueue: *on, mlflow: *on, ray: *on,
  sparkoperator: *on, trainer: *on, trainingoperator: *on, workbenches: *on}}`
	missingImageSpec = `{components: {ray: {managementState: Managed,
  workloads: [{name: helper, containers: [{name: helper, image: 'example.com/helper:missing'}]}]}}}`
)

var (
	// ctx is never canceled. Each wait has its own timeout.
	ctx        = context.Background()
	binaryPath string
	// controlPlane is the cluster of the running Ginkgo container, or nil.
	controlPlane *controlplane.ControlPlane
)

func TestCLI(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(5 * time.Minute)
	SetDefaultEventuallyPollingInterval(200 * time.Millisecond)
	RunSpecs(t, "Command line")
}

var _ = BeforeSuite(func() {
	log.SetLogger(GinkgoLogr)
	var err error
	binaryPath, err = gexec.Build("github.com/dais-platform/dais/cmd/dais")
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(gexec.CleanupBuildArtifacts)
})

// startCluster starts a control plane with the operator's manifests applied. It does not start the operator.
func startCluster() {
	GinkgoHelper()
	operatorObjects, err := config.BuildManifests()
	Expect(err).NotTo(HaveOccurred())
	startControlPlane(controlplane.Options{Install: operatorObjects, Audit: true})
	// The operator's ClusterRole does not cover the synthetic component.
	runKubectl("create", "clusterrolebinding", "synthetic-component", "--clusterrole=cluster-admin", "--serviceaccount=dais-system:dais")
}

func startControlPlane(options controlplane.Options) {
	GinkgoHelper()
	var err error
	controlPlane, err = controlplane.Start(ctx, options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() {
		controlPlane.Stop()
		controlPlane = nil
	})
}

// startOperator runs the operator with the additional args until it or the control plane is stopped.
func startOperator(args ...string) *process.Process {
	GinkgoHelper()
	operator, err := controlPlane.RunAsServiceAccount(ctx, "dais-system", "dais", process.Command{
		Path: binaryPath, Args: append([]string{"manager", "--leader-elect", "--health-probe-bind-address=0"}, args...),
		Log: filepath.Join(controlPlane.Dir, "dais.log"),
	})
	Expect(err).NotTo(HaveOccurred())
	return operator
}

// simulatePullFailures makes the simulated kubelet fail to pull images with the tag "missing".
func simulatePullFailures() {
	controlPlane.Kubelet.SetBehaviour(func(pod *corev1.Pod) controlplane.PodBehaviour {
		if strings.HasSuffix(pod.Spec.Containers[0].Image, ":missing") {
			return controlplane.ImagePullBackOff
		}
		return controlplane.Running
	})
}

// buildDSCManifest returns the YAML of a DataScienceCluster with spec.
func buildDSCManifest(spec string) string {
	return "apiVersion: platform.dais.dev/v1\nkind: DataScienceCluster\nmetadata: {name: default-dsc}\nspec: " + spec + "\n"
}

// applySpecAndWait applies a DataScienceCluster with spec and waits until it is Ready.
func applySpecAndWait(spec string) {
	GinkgoHelper()
	applyManifest(buildDSCManifest(spec))
	runDais("status", "--wait").expectSuccess()
}
