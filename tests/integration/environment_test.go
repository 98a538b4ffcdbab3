package integration_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	"github.com/dais-platform/dais/internal/components"
	"github.com/dais-platform/dais/internal/operator"
)

var environmentCount int

// testEnvironment is one spec's manifests, namespace and operator.
type testEnvironment struct {
	*requestRecorder
	namespace          string
	manifestsDirectory string
	// permissions is what an admin adds to the shipped role for these manifests.
	permissions   components.Permissions
	componentKeys map[string]bool
	stopOperator  func()
}

func newTestEnvironment() *testEnvironment {
	environmentCount++
	return &testEnvironment{
		requestRecorder:    &requestRecorder{},
		namespace:          fmt.Sprintf("t%d", environmentCount),
		manifestsDirectory: GinkgoT().TempDir(),
		componentKeys:      map[string]bool{},
		stopOperator:       func() {},
	}
}

func (env *testEnvironment) expandPlaceholders(text, key string) string {
	return strings.NewReplacer("KEY", key, "NS", env.namespace).Replace(text)
}

// writeManifests replaces a component's manifests. The operator reads them when it next starts.
func (env *testEnvironment) writeManifests(key, metadata string, manifests ...manifest) {
	GinkgoHelper()
	Expect(os.RemoveAll(filepath.Join(env.manifestsDirectory, key))).To(Succeed())
	var crds, otherObjects strings.Builder
	for _, m := range manifests {
		destination := &otherObjects
		if strings.Contains(string(m), "CustomResourceDefinition") {
			destination = &crds
		}
		fmt.Fprintf(destination, "---\n%s\n", m)
	}
	env.writeFile(key, "component.yaml", metadata)
	env.writeFile(key, "kustomization.yaml", "resources: [objects.yaml]")
	env.writeFile(key, "objects.yaml", otherObjects.String())
	env.writeFile(key, "crds/all.yaml", crds.String())
}

func (env *testEnvironment) writeFile(key, name, content string) {
	GinkgoHelper()
	env.componentKeys[key] = true
	path := filepath.Join(env.manifestsDirectory, key, name)
	Expect(os.MkdirAll(filepath.Dir(path), 0o755)).To(Succeed())
	Expect(os.WriteFile(path, []byte(env.expandPlaceholders(content, key)), 0o600)).To(Succeed())
}

// startOperator starts the operator on the current manifests, after killing a running one.
func (env *testEnvironment) startOperator() {
	GinkgoHelper()
	env.stopOperator()
	env.grantPermissions()
	env.stopOperator = env.runOperator(env.getOperatorOptions())
}

// getOperatorOptions returns options that select the synthetic manifests, if there are any.
func (env *testEnvironment) getOperatorOptions() operator.Options {
	if len(env.componentKeys) == 0 {
		return operator.Options{}
	}
	return operator.Options{Manifests: env.manifestsDirectory}
}

// runOperator starts an operator. killOperator simulates a crash: no request is sent after it is called.
func (env *testEnvironment) runOperator(options operator.Options) (killOperator func()) {
	operatorCtx, cancel := context.WithCancel(ctx)
	config := rest.CopyConfig(operatorConfig)
	config.Wrap(env.wrapTransport(operatorCtx))
	options.MetricsAddress = cmp.Or(options.MetricsAddress, "0")
	options.LeaseNamespace = cmp.Or(options.LeaseNamespace, "dais-system")
	done := make(chan struct{})
	go func() {
		defer close(done)
		// Restart the operator after a failure, as a kubelet would.
		for operatorCtx.Err() == nil {
			if err := operator.Run(operatorCtx, config, options); err != nil {
				GinkgoWriter.Println("the operator exited:", err)
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// installRay installs ray from manifests and waits until the cluster CR is Ready.
func (env *testEnvironment) installRay(manifests ...manifest) {
	GinkgoHelper()
	env.writeManifests("ray", "version: v1", manifests...)
	env.startOperator()
	env.applySpec(rayManaged)
	env.waitForReady()
}

// upgradeRay restarts the operator with other manifests for ray.
func (env *testEnvironment) upgradeRay(version string, manifests ...manifest) {
	GinkgoHelper()
	env.stopOperator()
	env.writeManifests("ray", "version: "+version, manifests...)
	env.startOperator()
}

// cleanUpCluster stops the operator and deletes the objects that would affect the next spec.
func (env *testEnvironment) cleanUpCluster() {
	GinkgoHelper()
	env.stopOperator()
	controlPlane.Kubelet.SetBehaviour(nil)
	customResources := []client.Object{&platformv1.DataScienceCluster{Name: platformv1.InstanceName}}
	for _, kind := range componentsv1.Kinds {
		component := kind.New()
		component.SetName(componentsv1.InstanceName)
		customResources = append(customResources, component)
	}
	for _, obj := range customResources {
		if CurrentSpecReport().Failed() && adminClient.Get(ctx, client.ObjectKeyFromObject(obj), obj) == nil {
			GinkgoWriter.Println(marshalYAML(obj))
		}
		Expect(client.IgnoreNotFound(adminClient.Patch(ctx, obj, parsePatch(`{metadata: {finalizers: null}}`)))).To(Succeed())
		Expect(client.IgnoreNotFound(adminClient.Delete(ctx, obj))).To(Succeed())
	}
	// The next operator would recover remaining objects into its inventory, and prune them during its spec.
	Eventually(deleteManagedObjects).Should(BeZero())
}

// deleteManagedObjects deletes the prunable objects of all components, and returns their count.
func deleteManagedObjects() (objectCount int) {
	GinkgoHelper()
	for _, m := range listBaseManifests(secret, statefulSet, daemonSet, job, disruptionBudget, webhook) {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(m.parseObject().GroupVersionKind())
		Expect(adminClient.List(ctx, list, client.HasLabels{"dais.dev/component"})).To(Succeed())
		for _, obj := range list.Items {
			err := adminClient.Delete(ctx, &obj, client.PropagationPolicy(metav1.DeletePropagationBackground))
			Expect(client.IgnoreNotFound(err)).To(Succeed())
		}
		objectCount += len(list.Items)
	}
	return objectCount
}
