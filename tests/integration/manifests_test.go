package integration_test

import (
	"slices"
	"strings"
)

// manifest is the YAML of one object of a synthetic component. KEY is a placeholder for the component's key,
// and NS for the test environment's namespace.
type manifest string

// replaceText returns the manifest with every oldText replaced. It panics if there is none.
func (m manifest) replaceText(oldText, replacement string) manifest {
	if !strings.Contains(string(m), oldText) {
		panic("replacing text: " + oldText + " not found in manifest " + string(m))
	}
	return manifest(strings.ReplaceAll(string(m), oldText, replacement))
}

// withComponentKey returns the manifest for the component key instead of ray.
func (m manifest) withComponentKey(key string) manifest { return m.replaceText("KEY", key) }

// listBaseManifests returns the manifests of a typical component, followed by additionalManifests.
func listBaseManifests(additionalManifests ...manifest) []manifest {
	return slices.Concat([]manifest{serviceAccount, clusterRole, clusterRoleBinding, configMap, service, deployment}, additionalManifests)
}

const (
	serviceAccount manifest = `{apiVersion: v1, kind: ServiceAccount, metadata: {name: KEY, labels: {tier: a}}}`
	clusterRole    manifest = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: KEY-NS, labels: {tier: a}}
rules: [{apiGroups: [""], resources: [nodes], verbs: [get]}]`
	clusterRoleBinding manifest = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: KEY-NS, labels: {tier: a}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: KEY-NS}
subjects: [{kind: ServiceAccount, name: KEY}]`
	configMap       manifest = `{apiVersion: v1, kind: ConfigMap, metadata: {name: KEY-settings, labels: {tier: a}}, data: {level: info}}`
	unusedConfigMap manifest = `{apiVersion: v1, kind: ConfigMap, metadata: {name: KEY-extra}, data: {unread: "yes"}}`
	secret          manifest = `{apiVersion: v1, kind: Secret, metadata: {name: KEY, labels: {tier: a}}, stringData: {token: hunter2}}`
	service         manifest = `
apiVersion: v1
kind: Service
metadata: {name: KEY, labels: {tier: a}}
spec: {selector: {app: KEY}, ports: [{name: https, port: 443}]}`
	deployment manifest = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: KEY, labels: {tier: a}}
spec:
  replicas: 1
  selector: {matchLabels: {app: KEY}}
  template:
    metadata: {labels: {app: KEY}}
    spec:
      containers:
      - name: manager
        image: example.test/KEY:1
        args: [--first, --second]
        ports: [{name: https, containerPort: 8443}]
        env: [{name: MODE, value: fast}, {name: OTHER, value: x}]
        envFrom: [{configMapRef: {name: KEY-settings}}]
        readinessProbe: {httpGet: {path: /, port: 8443}}
        resources: {limits: {memory: 64Mi}}
      volumes: [{name: scratch, emptyDir: {}}]`
	statefulSet manifest = `
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: KEY-store, labels: {tier: a}}
spec:
  replicas: 1
  serviceName: KEY
  selector: {matchLabels: {app: KEY-store}}
  template:
    metadata: {labels: {app: KEY-store}}
    spec: {containers: [{name: store, image: "example.test/store:1"}]}`
	daemonSet manifest = `
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: KEY-agent, labels: {tier: a}}
spec:
  selector: {matchLabels: {app: KEY-agent}}
  template:
    metadata: {labels: {app: KEY-agent}}
    spec: {containers: [{name: agent, image: "example.test/agent:1"}]}`
	job manifest = `
apiVersion: batch/v1
kind: Job
metadata: {name: KEY-setup, labels: {tier: a}}
spec:
  template:
    spec: {restartPolicy: Never, containers: [{name: setup, image: "example.test/setup:1"}]}`
	disruptionBudget manifest = `
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: KEY, labels: {tier: a}}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: KEY}}}`
	autoscaler manifest = `
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: KEY}
spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: KEY}}`
	persistentVolumeClaim manifest = `
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: KEY-data, labels: {tier: a}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`
	webhook manifest = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: KEY-NS, labels: {tier: a}}
webhooks:
- name: check.KEY.test
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {name: KEY, namespace: system}, caBundle: ""}
  rules: [{apiGroups: [KEY.NS.test], apiVersions: [v1], operations: [CREATE], resources: [gadgets]}]`
	widgetCRD manifest = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.KEY.NS.test, labels: {tier: a}}
spec:
  group: KEY.NS.test
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:` + widgetVersionV1
	widgetVersionV1 = `
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
              colour: {type: string}`
	// shippedWidget belongs to the component; userWidget is created by a user.
	shippedWidget manifest = `{apiVersion: KEY.NS.test/v1, kind: Widget, metadata: {name: stock, labels: {tier: a}}, spec: {size: 1}}`
	userWidget    manifest = `{apiVersion: KEY.NS.test/v1, kind: Widget, metadata: {name: mine}, spec: {size: 7, colour: red}}`

	namespace    manifest = `{apiVersion: v1, kind: Namespace, metadata: {name: NS}}`
	clusterCR    manifest = `{apiVersion: platform.dais.dev/v1, kind: DataScienceCluster, metadata: {name: default-dsc}}`
	rayCR        manifest = `{apiVersion: components.dais.dev/v1, kind: Ray, metadata: {name: default}}`
	rayManaged            = `components: {ray: {managementState: Managed}}`
	rayUnmanaged          = `components: {ray: {managementState: Unmanaged}}`
	rayRemoved            = `components: {ray: {managementState: Removed}}`
)

// buildRaySpec returns a spec in which ray is Managed, with the additional fields.
func buildRaySpec(fields string) string {
	return `components: {ray: {managementState: Managed, ` + fields + `}}`
}
