package odh

import (
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	metadataReason      = "it may be specific to Open Data Hub or to a deployment tool; add it again if you need it"
	modelRegistryReason = "Dais has no such component; mlflow includes a model registry"
)

// unconvertedReasons explains why a field has no equivalent in Dais. The first pattern that matches the field path applies.
var unconvertedReasons = []struct{ pattern, reason string }{
	{"metadata/namespace", "the object is cluster-scoped"},
	{"metadata/labels/*", metadataReason},
	{"metadata/annotations/*", metadataReason},
	{"spec/applicationsNamespace", "uninstalling Open Data Hub can delete that namespace, with any Dais workloads and volumes in it"},
	{"spec/devFlags", "the operator's log level and manifests are flags of `dais manager`"},
	{"spec/monitoring", "Dais installs no monitoring stack; configure your Prometheus to scrape its metrics"},
	{"spec/serviceMesh", "Dais uses no service mesh"},
	{"spec/trustedCABundle/customCABundle", "Dais reads certificates from a ConfigMap; " +
		"create one in the applications namespace, and set spec.trustedCABundle.configMapName"},
	{"spec/trustedCABundle/managementState", "Dais copies no certificates into users' namespaces; " +
		"on OpenShift its own pods trust the cluster's bundle"},
	{"spec/components/codeflare", "Dais has no CodeFlare; Ray and Kueue work together without it"},
	{"spec/components/modelmeshserving", "Dais has no ModelMesh; serve the models with kserve"},
	{"spec/components/modelregistry", modelRegistryReason},
	{"spec/components/aiHub", modelRegistryReason},
	{"spec/components/*/devFlags", "Dais fetches no manifests; use the component's patches, or `dais manager --manifests`"},
	{"spec/components/kserve/serving", "Dais runs models as plain Deployments, without Knative"},
	{"spec/components/kserve/defaultDeploymentMode", "Dais always runs models as plain Deployments"},
	{"spec/components/kserve/nim", "Dais has no NVIDIA NIM integration"},
	{"spec/components/kserve/modelsAsService", "Dais has no models-as-a-service gateway"},
	{"spec/components/kueue/autoCreateQueues", "a Managed Kueue always gets its default queues"},
	{"spec/components/workbenches/workbenchNamespace", "Notebooks run in their users' own namespaces"},
	{"spec/components/workbenches/workbenchesV2", "Dais runs only the Notebook controller"},
}

// reportUnconvertedFields adds a warning for each remaining field under parentPath, or one for a subtree with a single reason.
func (c *converter) reportUnconvertedFields(source *manifestfile.Object, parentPath []string, fields object.Fields) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		value, fieldPath := fields[name], append(slices.Clip(parentPath), name)
		if isEmpty(value) || isIgnoredField(fieldPath) {
			continue
		}
		reason, isSpecific := getUnconvertedReason(fieldPath)
		children, isMapping := value.(object.Fields)
		if isMapping && !isSpecific && isReportedPerField(fieldPath) {
			c.reportUnconvertedFields(source, fieldPath, children)
			continue
		}
		if isRemoved(children) {
			reason = "it was Removed, and " + reason
		}
		c.addWarning(source, fieldPath, "not carried over: "+reason)
	}
}

// getUnconvertedReason returns why a field is not converted. isSpecific is false for a generic reason.
func getUnconvertedReason(fieldPath []string) (reason string, isSpecific bool) {
	segments := make([]string, len(fieldPath))
	for i, name := range fieldPath {
		segments[i] = strings.ReplaceAll(name, "/", "_")
	}
	slashPath := strings.Join(segments, "/")
	for _, entry := range unconvertedReasons {
		if matches, _ := path.Match(entry.pattern, slashPath); matches {
			return entry.reason, true
		}
	}
	if path.Dir(slashPath) == "spec/components" {
		return "Dais has no such component", false
	}
	return "Dais has no such setting", false
}

// isRemoved reports whether the managementState in fields is Removed. The v3 dashboard and data entries have no state
// of their own, and count as Removed if all of their subcomponents are.
func isRemoved(fields object.Fields) bool {
	if state, exists := fields["managementState"]; exists {
		return state == string(commonv1.Removed)
	}
	for _, value := range fields {
		if children, _ := value.(object.Fields); !isEmpty(value) && !isRemoved(children) {
			return false
		}
	}
	return len(fields) > 0
}

// isReportedPerField reports whether each child of fieldPath gets a separate warning.
func isReportedPerField(fieldPath []string) bool {
	if len(fieldPath) == 3 && fieldPath[1] == "components" {
		return componentMappings[fieldPath[2]].key != ""
	}
	return slices.Contains([]string{
		"metadata", "metadata.labels", "metadata.annotations", "spec", "spec.components", "spec.trustedCABundle",
	}, strings.Join(fieldPath, "."))
}

// isIgnoredField reports whether fieldPath identifies the object, or is set by the API server, a controller or kubectl.
func isIgnoredField(fieldPath []string) bool {
	return slices.Contains([]string{
		"apiVersion", "kind", "status", "metadata.name", "metadata.creationTimestamp", "metadata.finalizers", "metadata.generation",
		"metadata.managedFields", "metadata.ownerReferences", "metadata.resourceVersion", "metadata.selfLink", "metadata.uid",
		"metadata.annotations." + corev1.LastAppliedConfigAnnotation,
	}, strings.Join(fieldPath, "."))
}
