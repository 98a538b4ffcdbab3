package integration_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

// releases differ in config, image, selector, and the objects and kinds that they ship.
var releases = [][]manifest{
	{widgetCRD, persistentVolumeClaim, serviceAccount, configMap, deployment, unusedConfigMap},
	{widgetCRD, persistentVolumeClaim, serviceAccount, configMap.replaceText("info", "warn"), deployment.replaceText("KEY:1", "KEY:2"),
		service},
	{widgetCRD, persistentVolumeClaim, clusterRole, clusterRoleBinding, configMap, deployment.replaceText("app: KEY", "app: new"),
		disruptionBudget, unusedConfigMap},
}

var prunableManifests = []manifest{
	serviceAccount, clusterRole, clusterRoleBinding, configMap, unusedConfigMap, deployment, service, disruptionBudget,
}

// clusterModel is the expected state of the cluster.
type clusterModel struct {
	*rand.Rand
	releaseIndex int
	state        string
	replicas     int
	editCount    int
	// retainedUIDs must never change.
	retainedUIDs []string
}

func (c *clusterModel) buildSpec() string {
	if c.state == "" {
		return ""
	}
	return fmt.Sprintf(`components: {ray: {managementState: %s, workloads: [{name: ray, replicas: %d}], `+
		`patches: [{target: {name: ray-settings}, patch: '{data: {note: "%d"}}'}]}}`, c.state, c.replicas, c.editCount)
}

var retainedManifests = []manifest{widgetCRD, persistentVolumeClaim, namespace}

// runRandomAction runs one random action. Most actions do not wait for the operator to reconcile.
func (c *clusterModel) runRandomAction() {
	switch c.IntN(12) {
	case 0, 1:
		c.state = []string{"Managed", "Managed", "Unmanaged", "Removed", ""}[c.IntN(5)]
		By("setting the state to " + c.state)
		env.applySpec(c.buildSpec())
	case 2:
		By("editing the spec, and checking the first Ready")
		c.editSpec()
		c.verifyWhenReady()
	case 3:
		target := prunableManifests[c.IntN(len(prunableManifests))]
		By("editing " + target.parseObject().GetKind())
		patch := parsePatch(`{metadata: {labels: {dais.dev/component: null}, ownerReferences: null}}`)
		Expect(client.IgnoreNotFound(adminClient.Patch(ctx, target.parseObject(), patch))).To(Succeed())
	case 4:
		target := prunableManifests[c.IntN(len(prunableManifests))]
		By("deleting " + target.parseObject().GetKind())
		Expect(client.IgnoreNotFound(adminClient.Delete(ctx, target.parseObject()))).To(Succeed())
	case 5:
		c.releaseIndex = c.IntN(len(releases))
		By(fmt.Sprint("upgrading to release ", c.releaseIndex))
		env.upgradeRay(fmt.Sprint("v", c.releaseIndex), releases[c.releaseIndex]...)
	case 6:
		By("restarting")
		env.startOperator()
	case 7, 8:
		failureMode, requestNumber := failureModes[c.IntN(len(failureModes))], 1+c.IntN(12)
		By(fmt.Sprintf("failing request %d with %s", requestNumber, failureMode.name))
		env.failRequest(requestNumber, failureMode.fault)
	case 9:
		By("rolling out pods that crash")
		setPodState("", controlplane.CrashLoopBackOff)
		c.editSpec()
		Eventually(func() string {
			Expect(isReady()).To(BeFalse(), "Ready is True although no pod of this generation has run")
			return newConditionReader(conditions.Ready)()
		}).Should(ContainSubstring(string(conditions.CrashLoop)))
		restorePods()
	case 10:
		By("editing the spec while a policy denies writes to the Deployment")
		deletePolicy := denyRequests("deployments", "CREATE, UPDATE", "'this field is immutable'")
		c.editSpec()
		env.waitForNotReady(conditions.ObjectRejected, "deny-NS")
		deletePolicy()
	case 11:
		By("editing the spec while a webhook scales the Deployment to zero")
		deletePolicy := mutateDeployments(scaleToZeroPatch)
		c.editSpec()
		Eventually(func() string {
			Expect(isReady()).To(BeFalse(), "Ready is True although the Deployment has no pods")
			return newConditionReader(conditions.Ready)()
		}).Should(ContainSubstring(string(conditions.FieldMutated)))
		deletePolicy()
	}
	Expect(getUIDs(retainedManifests...)).To(Equal(c.retainedUIDs), "data was deleted")
}

// editSpec changes the spec so that the pods must roll.
func (c *clusterModel) editSpec() {
	c.state, c.replicas = "Managed", 1+c.IntN(3)
	c.editCount++
	env.applySpec(c.buildSpec())
}

// verifyWhenReady compares the cluster with the model as soon as Ready is True.
func (c *clusterModel) verifyWhenReady() {
	GinkgoHelper()
	env.waitForReady()
	Expect(configMap.newFieldReader("{.data.note}")()).To(Equal(strconv.Itoa(c.editCount)))
	Expect(deployment.newFieldReader("{.status.replicas} {.status.updatedReplicas} {.status.availableReplicas}")()).
		To(Equal(fmt.Sprintf("%[1]d %[1]d %[1]d", c.replicas)))
	Expect(getCluster().Status.Components["ray"].Version).To(Equal(fmt.Sprint("v", c.releaseIndex)))
}

// takeSnapshot returns the fields of the prunable objects that must equal those of a clean install.
func takeSnapshot() []string {
	const template = "{.metadata.name} {.metadata.labels} {.metadata.ownerReferences[*].kind} {.data} {.rules} {.subjects} " +
		"{.spec.replicas} {.spec.selector} {.spec.template} {.spec.ports}"
	var objectSummaries []string
	for _, target := range prunableManifests {
		objectSummaries = append(objectSummaries, target.newFieldReader(template)())
	}
	return objectSummaries
}

var _ = Describe("A random sequence of edits, drift, upgrades, restarts, failures and admission policies", Label("soak"), func() {
	const actionCount, defaultSequenceCount = 10, 6
	for seed := range uint64(max(*soakSequenceCount, defaultSequenceCount)) {
		It(fmt.Sprintf("loses no data and converges to the state of a clean install: seed %d", seed), func() {
			c := &clusterModel{Rand: rand.New(rand.NewPCG(seed, 0)), state: "Managed", replicas: 1}
			env.upgradeRay("v0", releases[0]...)
			env.applySpec(c.buildSpec())
			c.verifyWhenReady()
			c.retainedUIDs = getUIDs(retainedManifests...)
			// A user's custom resource blocks every removal, so only some sequences have one.
			hasUserObject := seed%4 == 0
			if hasUserObject {
				userWidget.createObject()
			}
			for range actionCount {
				c.runRandomAction()
			}
			c.editSpec()
			c.verifyWhenReady()
			env.waitForIdle()
			finalSnapshot := takeSnapshot()

			env.injectFault(nil)
			env.applySpec(rayForceRemoved)
			env.waitForReady()
			Expect(slices.Compact(getUIDs(prunableManifests...))).To(ConsistOf(""), "objects remain after the removal")
			env.applySpec(c.buildSpec())
			c.verifyWhenReady()
			Expect(finalSnapshot).To(Equal(takeSnapshot()))
			Expect(getUIDs(retainedManifests...)).To(Equal(c.retainedUIDs))
			Expect(userWidget.isPresent()).To(Equal(hasUserObject))
		})
	}
})
