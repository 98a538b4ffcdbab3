package integration_test

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/internal/uninstall"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

const (
	operatorDeployment manifest = `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: dais-system, name: dais}}`
	operatorLease      manifest = `{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {namespace: dais-system, name: dais}}`
)

// runUninstall runs `dais uninstall --delete-data` on the synthetic components, and returns the changes that it listed. If
// maxWriteCount is not negative, every request after that many writes fails. Reads change nothing, so this covers every request.
func runUninstall(maxWriteCount int) (changes []deploy.Change, wasInterrupted bool) {
	GinkgoHelper()
	uninstallCtx, cancel := context.WithTimeout(ctx, 2*defaultTimeout)
	defer cancel()
	var writeCount atomic.Int64
	restConfig := rest.CopyConfig(controlPlane.Config)
	restConfig.Wrap(func(delegate http.RoundTripper) http.RoundTripper {
		return roundTripperFunc(func(request *http.Request) (*http.Response, error) {
			if request.Method != http.MethodGet && writeCount.Add(1) > int64(maxWriteCount) && maxWriteCount >= 0 {
				cancel()
				return nil, context.Canceled
			}
			return delegate.RoundTrip(request)
		})
	})
	options := uninstall.Options{DeleteData: true}
	definitions, err := components.Load(env.getOperatorOptions().Manifests, nil)
	Expect(err).NotTo(HaveOccurred())
	options.Definitions = slices.DeleteFunc(definitions, func(d components.Component) bool { return !env.componentKeys[d.Key] })
	options.Client, err = client.New(restConfig, client.Options{})
	Expect(err).NotTo(HaveOccurred())
	options.Cache, err = cache.New(uninstallCtx, restConfig)
	Expect(err).NotTo(HaveOccurred())
	plan, err := uninstall.NewPlan(uninstallCtx, options)
	Expect(err).NotTo(HaveOccurred())
	changes = slices.Concat(plan.PlatformChanges, plan.OperatorChanges)
	for _, component := range plan.Components {
		changes = append(changes, component.Changes...)
	}
	err = plan.Execute(uninstallCtx, func(string) {})
	if wasInterrupted = maxWriteCount >= 0 && writeCount.Load() > int64(maxWriteCount); !wasInterrupted {
		Expect(err).NotTo(HaveOccurred())
	}
	return changes, wasInterrupted
}

func listDeletions(changes []deploy.Change) (names []string) {
	for _, change := range changes {
		if change.Action == deploy.ActionDelete {
			names = append(names, change.String())
		}
	}
	return names
}

// verifyInterruptedUninstall calls install, interrupts an uninstallation after sampledWriteCount writes, and repeats it. With -soak,
// it does that for every number of writes.
func verifyInterruptedUninstall(sampledWriteCount int, install func(), verifyChanges func([]deploy.Change)) {
	GinkgoHelper()
	firstWriteCount, lastWriteCount := sampledWriteCount, sampledWriteCount
	if *soakSequenceCount > 0 {
		firstWriteCount, lastWriteCount = 1, math.MaxInt
	}
	for maxWriteCount, wasInterrupted := firstWriteCount, true; wasInterrupted && maxWriteCount <= lastWriteCount; maxWriteCount++ {
		By(fmt.Sprintf("interrupting after %d writes", maxWriteCount))
		install()
		var listedChanges []deploy.Change
		listedChanges, wasInterrupted = runUninstall(maxWriteCount)
		resumedChanges, _ := runUninstall(-1)
		Expect(listDeletions(listedChanges)).To(ContainElements(listDeletions(resumedChanges)))
		for _, change := range listedChanges {
			Eventually(func() bool {
				live := &metav1.PartialObjectMetadata{APIVersion: change.APIVersion, Kind: change.Kind}
				err := adminClient.Get(ctx, client.ObjectKey{Namespace: change.Namespace, Name: change.Name}, live)
				Expect(installation.IgnoreAbsent(err)).To(Succeed())
				return err == nil
			}).Should(Equal(change.Action == deploy.ActionRetain), "whether %s exists after action %s", change.Ref, change.Action)
		}
		finalChanges, _ := runUninstall(-1)
		Expect(listDeletions(finalChanges)).To(BeEmpty())
		verifyChanges(listedChanges)
	}
}

var _ = Describe("An interrupted `dais uninstall --delete-data`", Label("soak"), func() {
	BeforeEach(startDedicatedControlPlane)

	// The components end as: ray Managed, trainingoperator Removed, and jobset Unmanaged after it was Removed.
	const specTemplate = `components: {ray: {managementState: Managed}, jobset: {managementState: %s},
  trainingoperator: {managementState: %s}}`
	componentManifests := []manifest{serviceAccount, configMap, deployment, widgetCRD, persistentVolumeClaim}
	unmanagedCRD, unmanagedWidget := widgetCRD.withComponentKey("jobset"), userWidget.withComponentKey("jobset")

	installComponents := func() {
		applyStates := func(jobsetState, trainingOperatorState string) {
			env.applySpec(fmt.Sprintf(specTemplate, jobsetState+", removalPolicy: Force", trainingOperatorState))
			env.waitForReady()
		}
		env.startOperator()
		applyStates("Managed", "Managed")
		Expect(unmanagedCRD.getLiveObject().GetAnnotations()).NotTo(HaveKey("dais.dev/unmanaged"))
		userWidget.createObject()
		if !unmanagedWidget.isPresent() {
			unmanagedWidget.createObject()
		}
		applyStates("Removed", "Removed")
		applyStates("Unmanaged", "Removed")
	}

	DescribeTable("deletes what it first listed when it is repeated", func(sampledWriteCount int, prepare func()) {
		// The operator's own objects are retained under OLM.
		operatorDeployment.patchObject(`{metadata: {labels: {olm.owner: dais.v0.1.0}}}`)
		for _, key := range []string{"ray", "jobset", "trainingoperator"} {
			env.writeManifests(key, "version: v1", componentManifests...)
		}
		verifyInterruptedUninstall(sampledWriteCount, func() { installComponents(); prepare() }, func(changes []deploy.Change) {
			Expect(listDeletions(changes)).To(ContainElements(
				ContainSubstring("widgets.ray."), ContainSubstring("/ray-data"), ContainSubstring("/trainingoperator-data"),
				"Deployment "+env.namespace+"/ray"))
			Expect(getUIDs(unmanagedWidget, persistentVolumeClaim.withComponentKey("jobset"))).NotTo(ContainElement(BeEmpty()))
			Expect(getUIDs(clusterCR, rayCR)).To(HaveEach(BeEmpty()))
		})
	},
		Entry("while the operator runs", 13, func() {}),
		Entry("after the operator was deleted before its custom resources", 11, func() {
			env.stopOperator()
			clusterCR.deleteObject()
			rayCR.deleteObject()
		}),
	)

	It("deletes the rest of the operator when it is repeated", func() {
		operatorObjects, err := config.BuildManifests()
		Expect(err).NotTo(HaveOccurred())
		installOperator := func() {
			Expect(controlplane.ApplyObjects(ctx, controlPlane.Config, operatorObjects...)).To(Succeed())
			operatorLease.createObject()
		}
		verifyInterruptedUninstall(14, installOperator, func(changes []deploy.Change) {
			Expect(listDeletions(changes)).To(ContainElements("Deployment dais-system/dais", "Lease dais-system/dais", "ClusterRole dais"))
		})
	})
})
