package integration_test

import (
	"flag"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var soakSequenceCount = flag.Int("soak", 0, "number of random sequences; if set, every request is failed in turn, not only a sample")

var _ = Describe("One failed request", Label("soak"), func() {
	// maxRequestsPerPhase is an upper bound, which the first spec verifies. A loaded machine causes more status
	// updates, so it is 1.5 times the observed maximum.
	const maxRequestsPerPhase = 120
	oldManifests := []manifest{serviceAccount, configMap, unusedConfigMap, deployment, widgetCRD, persistentVolumeClaim}
	newManifests := []manifest{
		serviceAccount, configMap, deployment.replaceText("app: KEY", "app: new"), widgetCRD, persistentVolumeClaim, service,
	}

	// runLifecycle installs, upgrades and removes ray, verifies each phase, and returns the highest request count of a phase.
	runLifecycle := func(requestNumber int, injectedFault fault) (maxRequestCount int) {
		runPhase := func(startPhase func(), isPhaseComplete func() bool) {
			listRequests, restartIfCrashed := env.recordRequests(), env.failRequest(requestNumber, injectedFault)
			startPhase()
			Eventually(func() bool { restartIfCrashed(); return isPhaseComplete() }).Should(BeTrue())
			env.injectFault(nil)
			maxRequestCount = max(maxRequestCount, len(listRequests()))
		}
		newVersionPredicate := func(version string) func() bool {
			return func() bool { return isReady() && getCluster().Status.Components["ray"].Version == version }
		}
		env.writeManifests("ray", "version: v1", oldManifests...)
		env.startOperator()
		runPhase(func() { env.applySpec(rayManaged) }, newVersionPredicate("v1"))
		Expect(getUIDs(oldManifests...)).NotTo(ContainElement(BeEmpty()))
		retainedUIDs := getUIDs(widgetCRD, persistentVolumeClaim, namespace)

		runPhase(func() { env.upgradeRay("v2", newManifests...) }, newVersionPredicate("v2"))
		Expect(getUIDs(newManifests...)).NotTo(ContainElement(BeEmpty()))
		Expect(unusedConfigMap.isPresent()).To(BeFalse())
		Expect(deployment.newFieldReader("{.spec.selector.matchLabels.app} {.status.availableReplicas}")()).To(Equal("new 1"))

		runPhase(func() { clusterCR.deleteObject() }, func() bool { return !clusterCR.isPresent() })
		Expect(getUIDs(serviceAccount, configMap, deployment, service, rayCR)).To(HaveEach(BeEmpty()))
		Expect(getUIDs(widgetCRD, persistentVolumeClaim, namespace)).To(Equal(retainedUIDs))
		return maxRequestCount
	}

	It("is injected at every request of a fault-free run", func() {
		Expect(runLifecycle(1<<30, nil)).To(BeNumerically("<=", maxRequestsPerPhase))
	})

	// Each request is a crash point and gets one failure mode, selected round-robin.
	for requestNumber := 1; requestNumber <= maxRequestsPerPhase; requestNumber++ {
		if *soakSequenceCount == 0 && requestNumber%13 != 0 {
			continue
		}
		failureMode := failureModes[requestNumber%len(failureModes)]
		It(fmt.Sprintf("changes no outcome: request %d gets %s", requestNumber, failureMode.name), func() {
			runLifecycle(requestNumber, failureMode.fault)
		})
		It(fmt.Sprintf("changes no outcome: the operator crashes after request %d", requestNumber), func() { runLifecycle(requestNumber, nil) })
	}
})
