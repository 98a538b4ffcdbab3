package datasciencecluster

import (
	"fmt"
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/source"
)

const trainerManaged = "{components: {trainer: {managementState: Managed}}}"

// newDefinitions returns jobset, and trainer, which depends on it.
func newDefinitions() (definitions []ComponentDefinition) {
	files := fstest.MapFS{"jobset/component.yaml": {}, "trainer/component.yaml": {Data: []byte("dependsOn: [jobset]")}}
	for _, kind := range componentsv1.Kinds {
		if files[kind.Key+"/component.yaml"] != nil {
			definitions = append(definitions, ComponentDefinition{kind, source.Load(files, kind.Key, nil)})
		}
	}
	return definitions
}

func newCluster(t *testing.T, spec string) *platformv1.DataScienceCluster {
	t.Helper()
	dsc := &platformv1.DataScienceCluster{Name: platformv1.InstanceName, UID: "dsc"}
	NewWithT(t).Expect(yaml.UnmarshalStrict([]byte(spec), &dsc.Spec)).To(Succeed())
	return dsc
}

// installComponents returns Ready objects for jobset and trainer.
func installComponents(t *testing.T) ComponentsByKey {
	t.Helper()
	components, dsc := ComponentsByKey{}, newCluster(t, trainerManaged)
	for _, desired := range ComputeDesiredComponents(dsc.Spec, newDefinitions()) {
		desired.Object.GetComponentSpec().Revision = desired.Source.GetDigest()
		desired.Object.SetOwnerReferences([]metav1.OwnerReference{newOwnerReference(dsc)})
		setResult(desired.Object, conditions.NewReadyResult(conditions.Available, ""))
		components[desired.Key] = desired.Object
	}
	return components
}

func setResult(component componentsv1.Component, result conditions.Result) {
	conditions.Set(&component.GetComponentStatus().Conditions, component.GetGeneration(), result)
}

func formatPlan(plan *componentPlan) string {
	action := "none"
	switch {
	case plan.shouldDelete:
		action = "delete"
	case plan.objectToWrite != nil:
		action = "write " + string(plan.objectToWrite.GetComponentSpec().ManagementState)
	}
	return fmt.Sprintf("%s: %s, %s", plan.Key, action, plan.result.Reason)
}

func TestComputeDesiredComponents(t *testing.T) {
	for spec, expected := range map[string][]string{
		"{}":           {"jobset Removed []", "trainer Removed []"},
		trainerManaged: {"jobset Managed [trainer]", "trainer Managed []"},
		"{components: {trainer: {managementState: Unmanaged}}}": {"jobset Removed []", "trainer Unmanaged []"},
		"{components: {trainer: {managementState: Managed}, jobset: {managementState: Unmanaged}}}": {
			"jobset Unmanaged [trainer]", "trainer Managed []",
		},
	} {
		var actual []string
		for _, desired := range ComputeDesiredComponents(newCluster(t, spec).Spec, newDefinitions()) {
			actual = append(actual, fmt.Sprint(desired.Key, " ", desired.GetManagementState(), " ", desired.RequiredBy))
		}
		NewWithT(t).Expect(actual).To(Equal(expected), spec)
	}
}

func TestPlanComponents(t *testing.T) {
	type dataScienceCluster = platformv1.DataScienceCluster
	keepState := func(*dataScienceCluster, ComponentsByKey) {}
	for _, test := range []struct {
		name, spec string
		mutate     func(*dataScienceCluster, ComponentsByKey)
		expected   []string
	}{
		{"steady state", trainerManaged, keepState, []string{"jobset: none, Available", "trainer: none, Available"}},
		{
			"a dependency is created first", trainerManaged, func(_ *dataScienceCluster, current ComponentsByKey) { clear(current) },
			[]string{"jobset: write Managed, Progressing", "trainer: none, DependencyNotReady"},
		},
		{
			"a dependency is upgraded first", trainerManaged,
			func(_ *dataScienceCluster, current ComponentsByKey) {
				current["jobset"].GetComponentSpec().Revision, current["trainer"].GetComponentSpec().Revision = "old", "old"
			},
			[]string{"jobset: write Managed, Progressing", "trainer: none, DependencyNotReady"},
		},
		{"a dependent is removed first", "{}", keepState, []string{"jobset: none, Removing", "trainer: write Removed, Progressing"}},
		{
			"an object is deleted after its removal", "{}",
			func(_ *dataScienceCluster, current ComponentsByKey) {
				current["trainer"].GetComponentSpec().ManagementState = commonv1.Removed
			},
			[]string{"jobset: none, Removing", "trainer: delete, Removing"},
		},
		{
			"an Unmanaged dependent keeps its dependency", "{components: {trainer: {managementState: Unmanaged}}}", keepState,
			[]string{"jobset: none, Available", "trainer: write Unmanaged, Progressing"},
		},
		{
			"a required component cannot be Removed", "{components: {trainer: {managementState: Managed}, jobset: {managementState: Removed}}}",
			keepState, []string{"jobset: none, InvalidSpec", "trainer: none, DependencyNotReady"},
		},
		{
			"a deleted cluster removes its components", trainerManaged,
			func(dsc *dataScienceCluster, _ ComponentsByKey) { dsc.DeletionTimestamp = new(metav1.Now()) },
			[]string{"jobset: none, Removing", "trainer: write Removed, Progressing"},
		},
		{
			"a deleted cluster removes a required component that is Removed",
			"{components: {trainer: {managementState: Managed}, jobset: {managementState: Removed}}}",
			func(dsc *dataScienceCluster, current ComponentsByKey) {
				dsc.DeletionTimestamp = new(metav1.Now())
				delete(current, "trainer")
			},
			[]string{"jobset: write Removed, Progressing"},
		},
		{
			"a retained dependency follows the platform settings",
			"{scheduling: {priorityClassName: high}, components: {trainer: {managementState: Unmanaged}}}", keepState,
			[]string{"jobset: write Managed, Progressing", "trainer: write Unmanaged, Progressing"},
		},
		{
			"a lost owner reference is restored", trainerManaged,
			func(_ *dataScienceCluster, current ComponentsByKey) { current["trainer"].SetOwnerReferences(nil) },
			[]string{"jobset: none, Available", "trainer: write Managed, Progressing"},
		},
		{
			"a deleted object of a component in use orphans its objects", trainerManaged,
			func(_ *dataScienceCluster, current ComponentsByKey) {
				current["trainer"].SetDeletionTimestamp(new(metav1.Now()))
				current["trainer"].GetComponentStatus().RemovalState = commonv1.RemovalBlocked
			},
			[]string{"jobset: none, Available", "trainer: write Unmanaged, Progressing"},
		},
	} {
		dsc, current := newCluster(t, test.spec), installComponents(t)
		test.mutate(dsc, current)
		var actual []string
		for _, plan := range planComponents(dsc, ComputeDesiredComponents(dsc.Spec, newDefinitions()), current) {
			actual = append(actual, formatPlan(plan))
		}
		NewWithT(t).Expect(actual).To(Equal(test.expected), test.name)
	}
}

func TestAggregateStatus(t *testing.T) {
	for reason, expectedPhase := range map[conditions.Reason]string{
		conditions.Available: "Ready", conditions.CrashLoop: "Progressing", conditions.Conflict: "Stalled",
	} {
		g := NewWithT(t)
		dsc, current := newCluster(t, trainerManaged), installComponents(t)
		dsc.Status.Conditions = []metav1.Condition{{Type: "RayReady"}}
		setResult(current["jobset"], conditions.Result{Ready: reason == conditions.Available, Reason: reason})
		result := aggregateStatus(dsc, planComponents(dsc, ComputeDesiredComponents(dsc.Spec, newDefinitions()), current), "v1")

		g.Expect(result.Reason).To(Equal(reason))
		g.Expect(conditions.ComputePhase(result, false)).To(Equal(expectedPhase))
		g.Expect(dsc.Status.Version).To(Equal(map[bool]string{true: "v1"}[result.Ready]), "the version requires Ready")
		g.Expect(dsc.Status.Conditions).To(ConsistOf(HaveField("Type", "JobSetReady"), HaveField("Type", "TrainerReady")))
		g.Expect(dsc.Status.Components["jobset"].RequiredBy).To(ConsistOf("trainer"))
	}
}
