package operatorcondition_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/operator-framework/api/crds"
	operatorsv2 "github.com/operator-framework/api/pkg/operators/v2"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/config"
	"github.com/dais-platform/dais/controllers/operatorcondition"
	"github.com/dais-platform/dais/internal/operator"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/tests/cluster/controlplane"
)

var (
	conditionKey  = types.NamespacedName{Namespace: "dais-system", Name: "dais.v1.0.0"}
	conditionMeta = metav1.ObjectMeta{Namespace: conditionKey.Namespace, Name: conditionKey.Name}
	dsc           = &platformv1.DataScienceCluster{Name: platformv1.InstanceName}

	controlPlane *controlplane.ControlPlane
	adminClient  client.Client
)

func TestOperatorCondition(t *testing.T) {
	log.SetLogger(GinkgoLogr)
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(3 * time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, "OperatorCondition")
}

// The suite creates what OLM would: the OperatorCondition, and a Role for it without the watch verb.
var _ = BeforeSuite(func(ctx context.Context) {
	// The scheme must be complete before the simulated kubelet starts to read it.
	schemeBuilder := runtime.NewSchemeBuilder(operatorsv2.AddToScheme, platformv1.AddToScheme)
	Expect(schemeBuilder.AddToScheme(scheme.Scheme)).To(Succeed())

	operatorObjects, err := config.BuildManifests()
	Expect(err).NotTo(HaveOccurred())
	crd, err := runtime.DefaultUnstructuredConverter.ToUnstructured(crds.OperatorCondition())
	Expect(err).NotTo(HaveOccurred())
	operatorObjects = append(operatorObjects, &unstructured.Unstructured{Object: crd})
	controlPlane, err = controlplane.Start(ctx, controlplane.Options{Install: operatorObjects, Audit: true})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(controlPlane.Stop)

	adminClient, err = client.New(controlPlane.Config, client.Options{})
	Expect(err).NotTo(HaveOccurred())
	for _, object := range []client.Object{
		&operatorsv2.OperatorCondition{ObjectMeta: conditionMeta, Spec: operatorsv2.OperatorConditionSpec{Deployments: []string{"dais"}}},
		&rbacv1.Role{ObjectMeta: conditionMeta, Rules: []rbacv1.PolicyRule{{
			APIGroups: []string{"operators.coreos.com"}, Resources: []string{"operatorconditions"},
			ResourceNames: []string{conditionKey.Name}, Verbs: []string{"get", "update", "patch"},
		}}},
		&rbacv1.RoleBinding{
			ObjectMeta: conditionMeta, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: conditionKey.Name},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: "dais"}},
		},
		dsc,
	} {
		Expect(adminClient.Create(ctx, object)).To(Succeed())
	}
})

var _ = Describe("The Upgradeable condition", Ordered, func() {
	It("becomes True if a previous process left it False, and preserves OLM's fields", func(ctx context.Context) {
		blockUpgrade(ctx, time.Now())
		startOperator(ctx)
		Eventually(ctx, getUpgradeableCondition).Should(matchCondition(metav1.ConditionTrue, operatorcondition.ReasonIdle))
		Expect(getOperatorCondition(ctx).Spec.Deployments).To(ConsistOf("dais"))
	})

	It("causes one get per restart, and stays True while a component is failing", func(ctx context.Context) {
		initialCount := len(listRequestVerbs())
		startOperator(ctx)
		controlPlane.Kubelet.SetBehaviour(func(*corev1.Pod) controlplane.PodBehaviour { return controlplane.CrashLoopBackOff })
		setManagementState(ctx, commonv1.Managed)
		Eventually(ctx, getWorkbenchesReason).Should(Equal(conditions.CrashLoop))
		controlPlane.Kubelet.SetBehaviour(nil)
		Eventually(ctx, getWorkbenchesReason).Should(Equal(conditions.Available))
		Expect(listRequestVerbs()[initialCount:]).To(Equal([]string{"get"}))
	})

	It("stays True while custom resources block a removal", func(ctx context.Context) {
		startOperator(ctx)
		notebook := &unstructured.Unstructured{}
		Expect(notebook.UnmarshalJSON([]byte(`{"apiVersion": "kubeflow.org/v1", "kind": "Notebook",
			"metadata": {"namespace": "default", "name": "sample"},
			"spec": {"template": {"spec": {"containers": [{"name": "sample", "image": "sample"}]}}}}`))).To(Succeed())
		Expect(adminClient.Create(ctx, notebook)).To(Succeed())
		initialCount := len(listRequestVerbs())
		setManagementState(ctx, commonv1.Removed)
		Eventually(ctx, getWorkbenchesReason).Should(Equal(conditions.RemovalBlocked))
		setManagementState(ctx, commonv1.Managed)
		Eventually(ctx, getWorkbenchesReason).Should(Equal(conditions.Available))
		Expect(listRequestVerbs()[initialCount:]).NotTo(ContainElement("patch"))
		Expect(adminClient.Delete(ctx, notebook)).To(Succeed())
	})

	It("is False during a removal", func(ctx context.Context) {
		startOperator(ctx)
		setFinalizers(ctx, &corev1.PodList{}, `["example.com/slow"]`)
		setManagementState(ctx, commonv1.Removed)
		Eventually(ctx, getUpgradeableCondition).Should(And(matchCondition(metav1.ConditionFalse, operatorcondition.ReasonBusy),
			HaveField("Message", "workbenches is Removing")))
		Eventually(ctx, getWorkbenchesReason).Should(Equal(conditions.Removing))
	})

	It("becomes True when a removal times out, counting the time before a restart", func(ctx context.Context) {
		blockUpgrade(ctx, time.Now().Add(5*time.Second-operatorcondition.UpgradeBlockTimeout))
		startOperator(ctx)
		Eventually(ctx, getUpgradeableCondition).Should(matchCondition(metav1.ConditionTrue, operatorcondition.ReasonOverdue))
		Expect(getOperatorCondition(ctx).Annotations).To(Equal(map[string]string{"dais.dev/timed-out-operations": "workbenches is Removing"}))

		setFinalizers(ctx, &corev1.PodList{}, `null`)
		Eventually(ctx, getUpgradeableCondition).Should(matchCondition(metav1.ConditionTrue, operatorcondition.ReasonIdle))
		Expect(getOperatorCondition(ctx).Annotations).To(BeEmpty())
	})

	It("is True while a removal waits for another controller's finalizer", func(ctx context.Context) {
		startOperator(ctx)
		setManagementState(ctx, commonv1.Managed)
		Eventually(ctx, getWorkbenchesReason).Should(Equal(conditions.Available))
		setFinalizers(ctx, &appsv1.DeploymentList{}, `["example.com/stuck"]`)
		setManagementState(ctx, commonv1.Removed)
		Eventually(ctx, getWorkbenchesReason).Should(Equal(conditions.FinalizerPending))
		Eventually(ctx, getUpgradeableCondition).Should(matchCondition(metav1.ConditionTrue, operatorcondition.ReasonIdle))
	})
})

// startOperator runs the operator until the end of the spec, with the environment that OLM would set.
func startOperator(ctx context.Context) {
	GinkgoT().Setenv(operatorcondition.NameEnvVar, conditionKey.Name)
	restConfig, err := controlPlane.NewServiceAccountConfig(ctx, conditionKey.Namespace, "dais")
	Expect(err).NotTo(HaveOccurred())
	operatorCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	runErrors := make(chan error)
	go func() {
		options := operator.Options{MetricsAddress: "0", ProbeAddress: "0", LeaseNamespace: conditionKey.Namespace}
		runErrors <- operator.Run(operatorCtx, restConfig, options)
	}()
	DeferCleanup(func() error { cancel(); return <-runErrors })
}

func getOperatorCondition(ctx context.Context) *operatorsv2.OperatorCondition {
	var object operatorsv2.OperatorCondition
	Expect(adminClient.Get(ctx, conditionKey, &object)).To(Succeed())
	return &object
}

func getUpgradeableCondition(ctx context.Context) metav1.Condition {
	return getOperatorCondition(ctx).Spec.Conditions[0]
}

func matchCondition(status metav1.ConditionStatus, reason string) OmegaMatcher {
	return And(HaveField("Type", operatorsv2.Upgradeable), HaveField("Status", status), HaveField("Reason", reason))
}

func blockUpgrade(ctx context.Context, startTime time.Time) {
	object := getOperatorCondition(ctx)
	object.Spec.Conditions = []metav1.Condition{{
		Type: operatorsv2.Upgradeable, Status: metav1.ConditionFalse, Reason: operatorcondition.ReasonBusy,
		LastTransitionTime: metav1.NewTime(startTime),
	}}
	Expect(adminClient.Update(ctx, object)).To(Succeed())
}

// listRequestVerbs returns the verbs of the operator's requests for its OperatorCondition, in order.
func listRequestVerbs() []string {
	requests, err := controlPlane.ListRequests(controlplane.GetServiceAccountUsername(conditionKey.Namespace, "dais"))
	Expect(err).NotTo(HaveOccurred())
	var verbs []string
	for _, request := range requests {
		if request.Resource == "operatorconditions" {
			verbs = append(verbs, request.Verb)
		}
	}
	return verbs
}

func setManagementState(ctx context.Context, state commonv1.ManagementState) {
	patch := fmt.Appendf(nil, `{"spec": {"components": {"workbenches": {"managementState": %q}}}}`, state)
	Expect(adminClient.Patch(ctx, dsc, client.RawPatch(types.MergePatchType, patch))).To(Succeed())
}

func getWorkbenchesReason(ctx context.Context) conditions.Reason {
	Expect(adminClient.Get(ctx, client.ObjectKeyFromObject(dsc), dsc)).To(Succeed())
	ready := meta.FindStatusCondition(dsc.Status.Conditions, "WorkbenchesReady")
	if ready != nil && ready.ObservedGeneration == dsc.Generation {
		return conditions.Reason(ready.Reason)
	}
	return ""
}

func setFinalizers(ctx context.Context, list client.ObjectList, finalizers string) {
	Expect(adminClient.List(ctx, list, client.InNamespace(commonv1.DefaultApplicationsNamespace))).To(Succeed())
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"finalizers": %s}}`, finalizers))
	Expect(meta.EachListItem(list, func(item runtime.Object) error {
		return adminClient.Patch(ctx, item.(client.Object), patch)
	})).To(Succeed())
}
