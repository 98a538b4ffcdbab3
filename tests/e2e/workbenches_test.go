package e2e_test

import (
	"context"
	_ "embed"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/e2e/framework"
)

//go:embed testdata/notebook_client.py
var notebookClientScript string

const (
	workbenchesPage       = "components/workbenches.md"
	notebookToken         = "e2e-token"
	stoppedAnnotationPath = "{.metadata.annotations.kubeflow-resource-stopped}"
)

var _ = framework.DescribeComponent(framework.Component{
	Key:         "workbenches",
	Labels:      []string{framework.NeedsUpstream},
	Description: "runs the documented Notebook with token authentication, and retains its home directory across a restart",
	Verify: func(ctx context.Context, project *framework.Project) {
		instance := startWorkbench(ctx, project)
		Expect(instance.executeCode(ctx, `open("/home/jovyan/notes", "w").write("retained"); print(6 * 7)`)).To(And(
			ContainSubstring("without the token: 403 403"), ContainSubstring("page: True"), ContainSubstring("output: 42")))

		instance.setStoppedAnnotation(ctx, `"now"`)
		instance.waitForStop(ctx)
		instance.setStoppedAnnotation(ctx, "null")
		project.WaitForCondition(ctx, instance.notebook, "Ready")
		Expect(instance.executeCode(ctx, `print(open("notes").read())`)).To(ContainSubstring("output: retained"))
	},
	DeclareSpecs: func() {
		DescribeTable("rejects a Notebook that the controller cannot run",
			func(ctx context.Context, name, podSpec, expectedMessage string) {
				project := framework.NewProject(ctx)
				notebook := project.ParseManifest(fmt.Sprintf(
					`{apiVersion: kubeflow.org/v1, kind: Notebook, metadata: {name: %s}, spec: {template: {spec: %s}}}`, name, podSpec))
				Expect(project.Client.Create(ctx, notebook)).To(MatchError(ContainSubstring(expectedMessage)))
			},
			Entry("with no container", "lab", `{containers: []}`, "needs a container"),
			Entry("with an empty list of ports", "lab", `{containers: [{name: lab, ports: []}]}`, "name a port"),
			Entry("with a name that is invalid for a Service", "my.lab", `{containers: [{name: lab}]}`, "must suit a Service"),
			Entry("with a field that the schema would prune", "lab", `{containers: [{name: lab}], hostUsers: false}`, "unknown field"),
		)

		It("stops an idle notebook, and not a busy one that started before it", Serial, func(ctx context.Context) {
			busyInstance := startWorkbench(ctx, framework.NewProject(ctx))
			Expect(busyInstance.executeCode(ctx, `print("working", flush=True); import time; time.sleep(3600)`)).
				To(ContainSubstring("output: working"))
			framework.ConfigurePlatform(ctx, "components: {workbenches: {idleTimeoutMinutes: 1}}")
			getLastActivity := busyInstance.project.NewFieldGetter(busyInstance.notebook,
				`{.metadata.annotations.notebooks\.kubeflow\.org/last-activity}`)
			Eventually(ctx, getLastActivity).ShouldNot(BeEmpty())

			startWorkbench(ctx, framework.NewProject(ctx)).waitForStop(ctx)
			Expect(busyInstance.project.NewFieldGetter(busyInstance.notebook, stoppedAnnotationPath)(ctx)).To(BeEmpty())
		})
	},
})

// workbench is a running instance of the Notebook example in workbenchesPage.
type workbench struct {
	project  *framework.Project
	notebook *unstructured.Unstructured
}

func startWorkbench(ctx context.Context, project *framework.Project) workbench {
	GinkgoHelper()
	project.CreateObject(ctx, `{apiVersion: v1, kind: Secret, metadata: {name: lab-token}, stringData: {token: `+notebookToken+`}}`)
	project.CreateObject(ctx, framework.ReadDocsExample(workbenchesPage, "PersistentVolumeClaim"))
	notebook := project.CreateObject(ctx, framework.ReadDocsExample(workbenchesPage, "Notebook"))
	project.WaitForCondition(ctx, notebook, "Ready")
	return workbench{project, notebook}
}

// executeCode executes the Python code in a new kernel, from a client pod with the notebook's image, and returns the
// client's output.
func (w workbench) executeCode(ctx context.Context, code string) string {
	GinkgoHelper()
	image, err := w.project.NewFieldGetter(w.notebook, "{.spec.template.spec.containers[0].image}")(ctx)
	Expect(err).NotTo(HaveOccurred())
	url := fmt.Sprintf("http://lab.%[1]s.svc/notebook/%[1]s/lab", w.project.Name)
	return w.project.RunPod(ctx, image, "python", "-c", notebookClientScript, url, notebookToken, code)
}

func (w workbench) setStoppedAnnotation(ctx context.Context, jsonValue string) {
	GinkgoHelper()
	patch := fmt.Appendf(nil, `{"metadata": {"annotations": {"kubeflow-resource-stopped": %s}}}`, jsonValue)
	Expect(w.project.Client.Patch(ctx, w.notebook, client.RawPatch(types.MergePatchType, patch))).To(Succeed())
}

func (w workbench) waitForStop(ctx context.Context) {
	GinkgoHelper()
	Eventually(ctx, w.project.NewPodLister(client.MatchingLabels{"notebook-name": w.notebook.GetName()})).Should(BeEmpty())
	Eventually(ctx, w.project.NewFieldGetter(w.notebook, "{.status.conditions[*].type}")).Should(BeEmpty())
}
