package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

var _ = Describe("A manager with leader election", func() {
	It("reconciles only as the leader, and a standby completes the installation of a killed leader", func() {
		setPodState("ray", controlplane.CrashLoopBackOff)
		env.writeManifests("ray", "", listBaseManifests(webhook)...)
		env.grantPermissions()
		options := env.getOperatorOptions()
		options.LeaderElect, options.LeaseNamespace = true, "dais-system"
		killLeader := env.runOperator(options)
		DeferCleanup(killLeader)
		env.applySpec(rayManaged)
		env.waitForNotReady(conditions.CrashLoop)

		listRequests := env.recordRequests()
		env.stopOperator = env.runOperator(options)
		Eventually(listRequests).Should(ContainElement(ContainSubstring("watch=true")))
		killLeader()
		restorePods()
		Consistently(webhook.isPresent).Should(BeFalse(), "the standby reconciled without the lease")
		// Expire the lease early.
		lease := manifest(`{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {namespace: dais-system, name: dais}}`)
		lease.patchObject(`{spec: {leaseDurationSeconds: 1}}`)
		env.waitForReady()
		Expect(webhook.isPresent()).To(BeTrue())
	})
})
