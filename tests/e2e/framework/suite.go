// Package framework provides the shared helpers of the e2e specs. It uses only a kubeconfig and the public API.
//
// Specs run in parallel against one DataScienceCluster. A spec that removes or configures a component, or modifies the
// operator, must be Serial.
package framework

import (
	"context"
	"os"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
)

// The cluster-admin configuration and clients. RunSuite sets them before the first spec runs.
var (
	AdminConfig *rest.Config
	AdminClient client.Client
	Clientset   kubernetes.Interface
)

// defaultTimeout is the timeout of Eventually. It allows for image pulls and CPU contention.
const defaultTimeout = 5 * time.Minute

// RunSuite runs the suite on the kubeconfig context in E2E_CONTEXT. It never falls back to the current context.
func RunSuite(t *testing.T) {
	t.Helper()
	contextName := os.Getenv("E2E_CONTEXT")
	if contextName == "" {
		t.Skip("E2E_CONTEXT is not set: use `make e2e CONTEXT=<name>` or `make e2e-local`")
	}
	if err := initializeClients(contextName); err != nil {
		t.Fatalf("creating the clients for kubeconfig context %q: %v", contextName, err)
	}
	log.SetLogger(GinkgoLogr)
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(defaultTimeout)
	SetDefaultEventuallyPollingInterval(500 * time.Millisecond)
	EnforceDefaultTimeoutsWhenUsingContexts()
	RunSpecs(t, "e2e")
}

func initializeClients(contextName string) (err error) {
	if AdminConfig, err = config.GetConfigWithContext(contextName); err != nil {
		return err
	}
	AdminConfig.WarningHandlerWithContext = rest.NoWarnings{}
	schemeBuilder := runtime.NewSchemeBuilder(apiextensionsv1.AddToScheme, componentsv1.AddToScheme, platformv1.AddToScheme)
	if err := schemeBuilder.AddToScheme(scheme.Scheme); err != nil {
		return err
	}
	if AdminClient, err = client.New(AdminConfig, client.Options{FieldOwner: "dais-e2e"}); err != nil {
		return err
	}
	Clientset, err = kubernetes.NewForConfig(AdminConfig)
	return err
}

var _ = SynchronizedBeforeSuite(func(ctx context.Context) {
	expectNoExistingInstallation(ctx)
	DeferCleanup(cleanUpCluster)
	// JustAfterEach does not run after a failure in this node, so the artifacts are saved here.
	if err := InterceptGomegaFailure(func() { InstallOperator(ctx); EnsurePlatform(ctx) }); err != nil {
		saveArtifacts(ctx, "installation")
		Fail(err.Error())
	}
}, func() {})

var _ = JustAfterEach(saveArtifactsOnFailure)

var _ = AfterEach(func(ctx context.Context) { expectNoRBACDenials(ctx) })
