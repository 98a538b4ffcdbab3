package e2e_test

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/tests/e2e/framework"
)

//go:embed testdata/mlflow_client.py
var mlflowClientScript string

var mlflowServerLabels = client.MatchingLabels{"app.kubernetes.io/name": "mlflow"}

var _ = framework.DescribeComponent(framework.Component{
	Key:         "mlflow",
	Description: "logs a run with an artifact and registers a model",
	Verify: func(ctx context.Context, project *framework.Project) {
		grantMLflowRole(ctx, project)
		expectMLflowModel(ctx, project, "log_model")
	},
	DeclareSpecs: func() {
		It("accepts its short host name, and opens no artifact location outside its store", func(ctx context.Context) {
			project := framework.NewProject(ctx)
			grantMLflowRole(ctx, project)
			Expect(runMLflowClient(ctx, project, "list_local_artifacts", project.Name)).
				To(MatchRegexp(`403 .*outside the server's artifact store`))
		})

		It("rejects requests that have no token, lack the role, or bypass the proxy", func(ctx context.Context) {
			var serverPods corev1.PodList
			namespace := framework.GetApplicationsNamespace(ctx)
			Expect(framework.AdminClient.List(ctx, &serverPods, client.InNamespace(namespace), mlflowServerLabels)).To(Succeed())
			Expect(serverPods.Items).To(HaveLen(1))

			Expect(runMLflowClient(ctx, framework.NewProject(ctx), "send_unauthorized_requests", serverPods.Items[0].Status.PodIP)).To(And(
				MatchRegexp(`no token: .* 401 .*Unauthorized`),
				MatchRegexp(`no role: .* 403 .*Forbidden`),
				MatchRegexp(`no proxy: .*Connection refused`),
			))
		})

		It("runs the tutorial's queued job", func(ctx context.Context) {
			framework.SkipUnlessSelected("kueue")
			project := framework.NewProject(ctx)
			grantMLflowRole(ctx, project)
			project.CreateObject(ctx, framework.ReadDocsExample("tutorial.md", "ConfigMap"))
			job := project.ParseManifest(framework.ReadDocsExample("tutorial.md", "Job"))
			Expect(project.Client.Create(ctx, job)).To(Succeed())
			Expect(job.Object).To(HaveKeyWithValue("spec", HaveKeyWithValue("suspend", true)), "Kueue should suspend the Job")

			project.WaitForCondition(ctx, job, "Complete")
			pods, err := project.NewPodLister(client.MatchingLabels{"job-name": job.GetName()})(ctx)
			Expect(err).NotTo(HaveOccurred())
			Expect(project.WaitForPodOutput(ctx, &pods[0])).To(ContainSubstring("Created version '1' of model 'iris'"))
		})

		It("retains its data and key after it is removed and re-enabled, and restores a backup", Serial, func(ctx context.Context) {
			project := framework.NewProject(ctx)
			grantMLflowRole(ctx, project)
			getKeyDigest := func() []byte {
				return execInMLflowServer(ctx, nil, "sh", "-c", `echo "${MLFLOW_WEBHOOK_SECRET_ENCRYPTION_KEY:?}" | sha256sum`)
			}
			keyDigest := getKeyDigest()
			expectModelRetainedAfterReinstall(ctx, project)
			Expect(getKeyDigest()).To(Equal(keyDigest))
			expectModelRestoredAfterVolumeLoss(ctx, project)
		})

		It("migrates, retains and restores data, and detects a replaced database on PostgreSQL and S3", Serial, verifyMLflowOnExternalStores)
	},
})

// grantMLflowRole binds the project's ServiceAccounts to the ClusterRole mlflow-user until the project is deleted.
func grantMLflowRole(ctx context.Context, project *framework.Project) {
	GinkgoHelper()
	var namespace corev1.Namespace
	Expect(framework.AdminClient.Get(ctx, client.ObjectKey{Name: project.Name}, &namespace)).To(Succeed())
	Expect(framework.AdminClient.Create(ctx, &rbacv1.RoleBinding{
		Namespace: framework.GetApplicationsNamespace(ctx), Name: "mlflow-" + project.Name,
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: namespace.Name, UID: namespace.UID}},
		RoleRef:         rbacv1.RoleRef{Kind: "ClusterRole", Name: "mlflow-user"},
		Subjects:        []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: "system:serviceaccounts:" + project.Name}},
	})).To(Succeed())
}

func expectModelRetainedAfterReinstall(ctx context.Context, project *framework.Project) {
	GinkgoHelper()
	expectMLflowModel(ctx, project, "log_model")
	framework.RemoveComponents(ctx, "mlflow")
	framework.EnableComponents(ctx, "mlflow")
	expectMLflowModel(ctx, project, "read_model")
}

// expectMLflowModel calls clientFunction, "log_model" or "read_model", and checks the metric and the artifact of the
// project's model.
func expectMLflowModel(ctx context.Context, project *framework.Project, clientFunction string) {
	GinkgoHelper()
	Expect(runMLflowClient(ctx, project, clientFunction, project.Name)).To(ContainSubstring("read 0.75 weights of " + project.Name))
}

// runMLflowClient runs mlflow_client.py with args, in a pod with the documented client configuration, and returns its
// output.
func runMLflowClient(ctx context.Context, project *framework.Project, args ...string) string {
	GinkgoHelper()
	command, err := json.Marshal(append([]string{"python", "-c", mlflowClientScript}, args...))
	Expect(err).NotTo(HaveOccurred())
	return project.WaitForPodOutput(ctx, project.CreateObject(ctx, fmt.Sprintf(`
apiVersion: v1
kind: Pod
metadata: {generateName: client-}
spec:
  serviceAccountName: %s
  restartPolicy: Never
  containers:
  - name: main
    image: ${registry}/mlflow
    command: %s
    env: [{name: USER, value: e2e}]
    envFrom: [configMapRef: {name: mlflow-client}]
    volumeMounts: [{name: mlflow, mountPath: /etc/mlflow}]
    securityContext: ${restricted}
  volumes: [{name: mlflow, configMap: {name: mlflow-client}}]
`, framework.UserServiceAccount, command)))
}
