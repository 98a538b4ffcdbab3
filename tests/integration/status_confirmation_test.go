package integration_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/status"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

var _ = Describe("The confirmation of the status", func() {
	startLeader := func() {
		options := env.getOperatorOptions()
		options.LeaderElect, options.LeaseNamespace = true, "dais-system"
		env.stopOperator = env.runOperator(options)
	}
	deleteLease := func() {
		Expect(client.IgnoreNotFound(adminClient.Delete(ctx, operatorLease.parseObject()))).To(Succeed())
	}
	getReport := func() (status.Report, error) { return status.GetReport(ctx, adminClient) }
	beUnconfirmed := And(HaveField("Ready", false), HaveField("Operator.State", status.OperatorUnconfirmed))
	beConfirmed := HaveField("Operator.State", status.OperatorRunning)

	BeforeEach(func() {
		deleteLease()
		DeferCleanup(func() { env.stopOperator(); deleteLease() })
		env.writeManifests("ray", "", listBaseManifests()...)
		env.grantPermissions()
		startLeader()
		env.applySpec(rayManaged)
		Eventually(getReport).Should(And(beConfirmed, HaveField("Ready", true)))
	})

	It("needs no write other than to the Lease after a restart", func() {
		env.stopOperator()
		deleteLease()
		listRequests := env.recordRequests()
		startLeader()
		Eventually(getReport).Should(And(beConfirmed, HaveField("Ready", true)))
		Expect(filterWrites(listRequests())).To(HaveEach(ContainSubstring("/leases")))
	})

	It("is revoked by the successor of a crashed leader, until it has reconciled a component that failed meanwhile", func() {
		env.stopOperator()
		setPodState("ray", controlplane.CrashLoopBackOff)
		Eventually(deployment.newFieldReader("{.status.availableReplicas}")).Should(BeEmpty())
		startLeader()
		Eventually(getReport).Should(beUnconfirmed)
		operatorLease.patchObject(`{spec: {holderIdentity: ""}}`)
		Eventually(func() status.Report {
			report, err := getReport()
			Expect(err).NotTo(HaveOccurred())
			Expect(report.Ready).To(BeFalse())
			return report
		}).Should(And(beConfirmed, HaveField("Components", ConsistOf(HaveField("Reason", conditions.CrashLoop)))))
	})

	It("is revoked while the operator cannot write a status", func() {
		env.rejectRequests(http.MethodPatch, "/status", http.StatusForbidden)
		setPodState("ray", controlplane.CrashLoopBackOff)
		Eventually(getReport).Should(beUnconfirmed)
		Expect(isReady()).To(BeTrue(), "the stored status is stale")
		env.injectFault(nil)
		Eventually(getReport).Should(And(beConfirmed, HaveField("Ready", false)))
	})
})
