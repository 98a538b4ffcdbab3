package e2e_test

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/tests/e2e/framework"
)

const (
	storesPodManifest = `
apiVersion: v1
kind: Pod
metadata: {name: stores, labels: {app: stores}}
spec:
  containers:
  - name: postgresql
    image: ${registry}/stores
    command:
    - sh
    - -ec
    - |
      echo 'e2e/p@ss' >/tmp/password
      initdb --no-sync --username=mlflow --pwfile=/tmp/password --auth=scram-sha-256 /tmp/data
      echo 'host all all all scram-sha-256' >>/tmp/data/pg_hba.conf
      exec postgres -D /tmp/data -h '*' -F
    readinessProbe: {tcpSocket: {port: 5432}, periodSeconds: 1}
    securityContext: ${restricted}
  - name: s3
    image: ${registry}/stores
    command: [weed, server, -dir=/tmp, -ip=127.0.0.1, -s3, -s3.ip.bind=0.0.0.0, -master.electionTimeout=1s]
    env: [{name: AWS_ACCESS_KEY_ID, value: e2e-key}, {name: AWS_SECRET_ACCESS_KEY, value: e2e-secret}]
    readinessProbe: {tcpSocket: {port: 8333}, periodSeconds: 1}
    securityContext: ${restricted}
`
	storesServiceManifest = `
apiVersion: v1
kind: Service
metadata: {name: stores}
spec:
  selector: {app: stores}
  ports: [{name: postgresql, port: 5432}, {name: s3, port: 8333}]
`
)

func verifyMLflowOnExternalStores(ctx context.Context) {
	project := framework.NewProject(ctx)
	grantMLflowRole(ctx, project)
	host := "stores." + project.Name + ".svc"
	buildDatabaseURI := func(name string) string { return fmt.Sprintf("postgresql://mlflow:e2e%%2Fp%%40ss@%s/%s", host, name) }
	s3Endpoint := "http://" + host + ":8333"

	By("starting the stores, with a schema that the server rejects without a migration")
	project.CreateObject(ctx, storesServiceManifest)
	project.WaitForCondition(ctx, project.CreateObject(ctx, storesPodManifest), "Ready")
	runMLflowClient(ctx, project, "initialize_stores", buildDatabaseURI("postgres"), s3Endpoint, "models")
	secret := &corev1.Secret{
		Namespace: framework.GetApplicationsNamespace(ctx), Name: "stores",
		StringData: map[string]string{
			"uri": buildDatabaseURI("postgres"), "AWS_ACCESS_KEY_ID": "e2e-key", "AWS_SECRET_ACCESS_KEY": "e2e-secret",
		},
	}
	Expect(framework.AdminClient.Create(ctx, secret)).To(Succeed())
	DeferCleanup(func(ctx context.Context) error { return framework.AdminClient.Delete(ctx, secret) })

	By("switching to the external stores")
	switchMLflowStores(ctx, componentsv1.MLflowOptions{
		Database:  componentsv1.MLflowDatabase{SecretName: "stores"},
		Artifacts: componentsv1.MLflowArtifacts{SecretName: "stores", Bucket: "models/mlflow", Endpoint: s3Endpoint},
		Expose:    componentsv1.MLflowExpose{Host: "mlflow.dais.test"},
	})
	DeferCleanup(switchMLflowStores, componentsv1.MLflowOptions{})
	framework.WaitForPlatformReady(ctx)
	Expect(framework.GetPlatform(ctx).Status.Components).To(HaveKeyWithValue("mlflow", HaveField("URL", "https://mlflow.dais.test")))

	expectModelRetainedAfterReinstall(ctx, project)
	Expect(runMLflowClient(ctx, project, "print_store_contents", buildDatabaseURI("postgres"), s3Endpoint, "models")).
		To(And(
			ContainSubstring("models: "+project.Name),
			MatchRegexp(`objects: .*mlflow/\S+/model/weights.txt`),
			MatchRegexp(`objects: .*mlflow/.dais/backups/before-\S+.zip`),
		))
	backupName := createMLflowBackup(ctx)

	By("pointing the same Secret at an empty database, which restarts the server")
	secret.StringData = map[string]string{"uri": buildDatabaseURI("template1")}
	Expect(framework.AdminClient.Update(ctx, secret)).To(Succeed())
	Eventually(ctx, getMLflowNotReadyMessage).Should(ContainSubstring("this is not the database that MLflow has used so far"))

	By("restoring backup " + backupName + " into that database")
	platform := framework.GetPlatform(ctx)
	patch := client.MergeFrom(platform.DeepCopy())
	platform.Spec.Components.MLflow.RestoreFrom = componentsv1.DNSName(backupName)
	Expect(framework.AdminClient.Patch(ctx, platform, patch)).To(Succeed())
	framework.WaitForPlatformReady(ctx)
	expectMLflowModel(ctx, project, "read_model")
}

// switchMLflowStores sets options, asserts that Dais rejects the change of both stores, and then removes the pinned
// annotations as documented.
func switchMLflowStores(ctx context.Context, options componentsv1.MLflowOptions) {
	GinkgoHelper()
	platform := framework.GetPlatform(ctx)
	patch := client.MergeFrom(platform.DeepCopy())
	platform.Spec.Components.MLflow.MLflowOptions = options
	Expect(framework.AdminClient.Patch(ctx, platform, patch)).To(Succeed())
	Eventually(ctx, getMLflowNotReadyMessage).Should(And(ContainSubstring("pinned.dais.dev/"), ContainSubstring("on the claim")))

	storesConfigMap := &corev1.ConfigMap{Namespace: platform.Spec.ApplicationsNamespace, Name: "mlflow-stores"}
	unpinPatch := []byte(`{"metadata": {"annotations": {"pinned.dais.dev/database": null, "pinned.dais.dev/artifacts": null}}}`)
	Expect(framework.AdminClient.Patch(ctx, storesConfigMap, client.RawPatch(types.MergePatchType, unpinPatch))).To(Succeed())
}

// getMLflowNotReadyMessage returns the message of the MLflowReady condition, or "" if the condition is True or absent.
func getMLflowNotReadyMessage(ctx context.Context) string {
	readyCondition := meta.FindStatusCondition(framework.GetPlatform(ctx).Status.Conditions, "MLflowReady")
	if readyCondition == nil || readyCondition.Status == metav1.ConditionTrue {
		return ""
	}
	return readyCondition.Message
}
