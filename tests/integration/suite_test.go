// Package integration_test runs the operator, under its shipped role, against a real API server and garbage
// collector. Each spec gets small synthetic components in a namespace and API group of its own.
package integration_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/internal/admissionpolicy"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

const defaultTimeout = time.Minute

var (
	// ctx is never cancelled; each wait has its own timeout.
	ctx            = context.Background()
	controlPlane   *controlplane.ControlPlane
	adminClient    client.WithWatch
	operatorConfig *rest.Config
	// env is the test environment of the running spec.
	env *testEnvironment
)

func TestIntegration(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(defaultTimeout)
	SetDefaultEventuallyPollingInterval(25 * time.Millisecond)
	SetDefaultConsistentlyDuration(700 * time.Millisecond)
	SetDefaultConsistentlyPollingInterval(50 * time.Millisecond)
	RunSpecs(t, "Integration")
}

var _ = BeforeSuite(func() {
	log.SetLogger(GinkgoLogr)
	klog.SetLogger(GinkgoLogr)
	Expect(platformv1.AddToScheme(scheme.Scheme)).To(Succeed())
	Expect(componentsv1.AddToScheme(scheme.Scheme)).To(Succeed())

	controlPlane, adminClient, operatorConfig = startControlPlane(controlplane.Options{Webhooks: true})
})

var _ = BeforeEach(func() {
	env = newTestEnvironment()
	DeferCleanup(func() { env.cleanUpCluster() })
})

// startControlPlane starts a control plane with Dais's CRDs and RBAC, and returns an admin's client and the operator's config.
func startControlPlane(options controlplane.Options) (*controlplane.ControlPlane, client.WithWatch, *rest.Config) {
	GinkgoHelper()
	var err error
	options.Install, err = config.BuildManifests()
	Expect(err).NotTo(HaveOccurred())
	// Otherwise the first operator of each test process would create them, and its requests would depend on the order of specs.
	policyObjects, err := admissionpolicy.ListObjects()
	Expect(err).NotTo(HaveOccurred())
	options.Install = append(options.Install, policyObjects...)
	plane, err := controlplane.Start(ctx, options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(plane.Stop)
	newClient, err := client.NewWithWatch(plane.Config, client.Options{FieldOwner: "admin"})
	Expect(err).NotTo(HaveOccurred())
	serviceAccountConfig, err := plane.NewServiceAccountConfig(ctx, "dais-system", "dais")
	Expect(err).NotTo(HaveOccurred())
	return plane, newClient, serviceAccountConfig
}

// startDedicatedControlPlane replaces the shared control plane for the running spec. The built-in components need one
// with admission webhooks disabled, because simulated pods do not serve them.
func startDedicatedControlPlane() {
	GinkgoHelper()
	sharedControlPlane, sharedClient, sharedConfig := controlPlane, adminClient, operatorConfig
	controlPlane, adminClient, operatorConfig = startControlPlane(controlplane.Options{})
	DeferCleanup(func() {
		env.stopOperator()
		controlPlane, adminClient, operatorConfig = sharedControlPlane, sharedClient, sharedConfig
	})
}
