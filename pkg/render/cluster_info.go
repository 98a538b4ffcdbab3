package render

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/certificate"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/source"
)

// openShiftAPI is served by every OpenShift distribution, including MicroShift, which has no config.openshift.io.
const openShiftAPI = "securitycontextconstraints.security.openshift.io"

// ClusterInfo is the cluster state that rendering depends on.
type ClusterInfo struct {
	// ServedAPIs contains the APIs from ListOptionalAPIs that the cluster serves.
	ServedAPIs sets.Set[string]
	// DefaultProxy is used if the spec has no proxy.
	DefaultProxy commonv1.Proxy
	// UnredactedProxy contains the original of each URL in the spec that RedactProxy has changed.
	UnredactedProxy commonv1.Proxy
	// OpenShiftCABundle and TrustedCABundle are the raw ConfigMap values that GetCABundleRefs references, or "" if they do not exist.
	OpenShiftCABundle, TrustedCABundle string
	// Projects lists the namespaces that receive per-project objects, sorted by name.
	Projects []string
	// Certificates maps the SecretName of each CertificateRequest to its certificates, whose bytes must not be modified afterwards.
	Certificates map[string]certificate.Set
	// GeneratedKeys maps the SecretName of each KeyRequest to its keys, whose values must not be modified afterwards.
	GeneratedKeys map[string]map[string][]byte
	// KeyResourceVersions maps the same names to the Secret's resource version when it was read, or "" if it did not exist.
	KeyResourceVersions map[string]string
	// SecretDigests maps each name in Requirements.SecretDigests to a keyed digest of that Secret's data, or "" if it does not exist.
	SecretDigests map[string]string
}

// Requirements lists the fields of ClusterInfo that a render needs. Callers read only these, because each costs a watch.
type Requirements struct {
	// Projects is true if the component has per-project objects.
	Projects      bool
	Certificates  []CertificateRequest
	GeneratedKeys []KeyRequest
	// SecretDigests names the admin's Secrets, in the applications namespace, whose changes trigger a rollout.
	SecretDigests []string
}

// ConfigMapKeyRef identifies one value of a ConfigMap.
type ConfigMapKeyRef struct{ Namespace, Name, Key string }

// CertificateRequest identifies a Secret that needs a serving certificate for a Service in the same namespace.
type CertificateRequest struct{ Namespace, SecretName, ServiceName string }

// NewOfflineClusterInfo describes a Kubernetes cluster with no optional APIs, projects or certificates.
// A comment replaces the content of the trusted CA bundle.
func NewOfflineClusterInfo() ClusterInfo { return ClusterInfo{TrustedCABundle: offlineCABundle} }

// ListOptionalAPIs returns the APIs, as resource.group, whose presence changes the rendered objects of src.
func ListOptionalAPIs(src *source.Source) []string {
	apis := []string{openShiftAPI}
	for _, variant := range src.Variants {
		for _, condition := range variant.When {
			if condition.API != "" && !slices.Contains(apis, condition.API) {
				apis = append(apis, condition.API)
			}
		}
	}
	return apis
}

// GetCABundleRefs returns the locations of ClusterInfo's two CA bundles. Each is nil if the bundle is not needed.
func GetCABundleRefs(src *source.Source, input Input, servedAPIs sets.Set[string]) (openShiftBundle, trustedBundle *ConfigMapKeyRef) {
	return getOpenShiftCABundleRef(src.Key, input.Spec.ApplicationsNamespace, servedAPIs), getTrustedCABundleRef(&input.Spec.Platform)
}

// GetRequirements returns the remaining cluster state that Render needs for input. info must contain the fields that
// select variants: the served APIs, the default proxy and the CA bundles. Errors are conditions.StatusErrors.
func (r *Renderer) GetRequirements(input Input, info ClusterInfo) (Requirements, error) {
	_, objects, err := r.getBase(input, info)
	if err != nil {
		return Requirements{}, err
	}
	requirements := Requirements{
		Projects: slices.ContainsFunc(objects, isPerProject), SecretDigests: listExternalSecrets(objects, input.Spec.Proxy),
	}
	if requirements.GeneratedKeys, err = listKeyRequests(objects); err != nil {
		return Requirements{}, r.source.WrapError(err)
	}
	for _, o := range objects {
		if serviceName := getAnnotation(o, certificateAnnotation); serviceName != "" && o.GroupKind == object.Secret {
			request := CertificateRequest{Namespace: o.Namespace, SecretName: o.Name, ServiceName: serviceName}
			requirements.Certificates = append(requirements.Certificates, request)
		}
	}
	return requirements, nil
}

// deepCopy copies everything except the certificates and the generated keys of each Secret.
func (c ClusterInfo) deepCopy() ClusterInfo {
	c.ServedAPIs, c.Projects, c.Certificates = c.ServedAPIs.Clone(), slices.Clone(c.Projects), maps.Clone(c.Certificates)
	c.GeneratedKeys, c.SecretDigests = maps.Clone(c.GeneratedKeys), maps.Clone(c.SecretDigests)
	c.KeyResourceVersions = maps.Clone(c.KeyResourceVersions)
	return c
}
