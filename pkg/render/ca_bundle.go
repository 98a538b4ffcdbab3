package render

import (
	"cmp"
	"encoding/pem"
	"path"
	"strings"

	"golang.org/x/crypto/x509roots/fallback/bundle"
	"k8s.io/apimachinery/pkg/util/sets"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/source"
)

const (
	caBundleKey  = "ca-bundle.crt"
	caVolumeName = "dais-trusted-ca"
	caMountPath  = "/etc/dais/ca"
	// offlineCABundle replaces the trusted CA bundle when there is no cluster to read it from.
	offlineCABundle = "# The certificates of spec.trustedCABundle, which are read from the cluster.\n"
)

// caBundleVariables configure Go, OpenSSL, Python requests and the AWS SDKs. Each names a file that replaces the default
// trust store, so the file must also contain the public root certificates.
var caBundleVariables = []string{"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "AWS_CA_BUNDLE"}

// getOpenShiftCABundleRef returns the location into which OpenShift injects its CA bundle, or nil on other clusters.
func getOpenShiftCABundleRef(key, namespace string, servedAPIs sets.Set[string]) *ConfigMapKeyRef {
	if !servedAPIs.Has(openShiftAPI) {
		return nil
	}
	return &ConfigMapKeyRef{Namespace: namespace, Name: "dais-" + key + "-openshift-ca", Key: caBundleKey}
}

// getTrustedCABundleRef returns the location of spec.trustedCABundle, or nil if it is unset.
func getTrustedCABundleRef(platform *commonv1.Platform) *ConfigMapKeyRef {
	caBundle := platform.TrustedCABundle
	if caBundle == nil {
		return nil
	}
	return &ConfigMapKeyRef{Namespace: platform.ApplicationsNamespace, Name: caBundle.ConfigMapName, Key: cmp.Or(caBundle.Key, caBundleKey)}
}

// getCABundleName returns the name of the ConfigMap that injectCABundle adds, or "" if there is no CA to add to the public roots.
// MicroShift serves openShiftAPI, but never injects a bundle.
func getCABundleName(key string, platform *commonv1.Platform, info ClusterInfo) string {
	if platform.TrustedCABundle == nil && (info.OpenShiftCABundle == "" || !info.ServedAPIs.Has(openShiftAPI)) {
		return ""
	}
	return "dais-" + key + "-trusted-ca"
}

// injectCABundle makes every container trust spec.trustedCABundle and OpenShift's CA bundle in addition to the public roots.
func injectCABundle(objects []object.Object, src *source.Source, platform *commonv1.Platform, info ClusterInfo) ([]object.Object, error) {
	var openShiftBundle, trustedCertificates string
	if ref := getOpenShiftCABundleRef(src.Key, platform.ApplicationsNamespace, info.ServedAPIs); ref != nil {
		injectionTarget := newCoreObject("ConfigMap", ref.Namespace, ref.Name)
		injectionTarget.Content.SetLabels(map[string]string{"config.openshift.io/inject-trusted-cabundle": "true"})
		objects, openShiftBundle = append(objects, injectionTarget), info.OpenShiftCABundle
	}
	if ref := getTrustedCABundleRef(platform); ref != nil {
		trustedCertificates = filterCertificates(info.TrustedCABundle)
		if trustedCertificates == "" {
			return nil, conditions.NewStatusErrorf(conditions.ObjectMissing,
				"spec.trustedCABundle: no PEM certificate under key %s in ConfigMap %s/%s; add one, or correct the spec",
				ref.Key, ref.Namespace, ref.Name)
		}
	}
	configMapName := getCABundleName(src.Key, platform, info)
	if configMapName == "" {
		return objects, nil
	}
	rootCertificates := filterCertificates(openShiftBundle) // OpenShift's bundle includes the public roots.
	if rootCertificates == "" {
		rootCertificates = encodePublicRoots()
	}
	configMap := newCoreObject("ConfigMap", platform.ApplicationsNamespace, configMapName)
	certificates := trustedCertificates + rootCertificates
	for _, key := range append([]string{caBundleKey}, src.CABundleKeys...) {
		object.EnsureMap(configMap.Content.Object, "data")[key] = certificates
	}
	for _, o := range objects {
		if podSpec := getPodSpec(o); podSpec != nil {
			mountCABundle(podSpec, configMap.Name)
		}
	}
	return append(objects, configMap), nil
}

func mountCABundle(podSpec object.Fields, configMapName string) {
	upsertByName(podSpec, "volumes", object.Fields{"name": caVolumeName, "configMap": object.Fields{"name": configMapName}})
	for _, container := range getContainers(podSpec) {
		upsertByName(container, "volumeMounts", object.Fields{"name": caVolumeName, "mountPath": caMountPath, "readOnly": true})
		for _, name := range caBundleVariables {
			upsertByName(container, "env", object.Fields{"name": name, "value": path.Join(caMountPath, caBundleKey)})
		}
	}
}

// filterCertificates returns only the CERTIFICATE blocks of pemText, so that a private key in it is never copied.
func filterCertificates(pemText string) string {
	if pemText == offlineCABundle {
		return pemText
	}
	var certificates strings.Builder
	for block, rest := pem.Decode([]byte(strings.TrimPrefix(pemText, "\ufeff"))); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			certificates.Write(pem.EncodeToMemory(block))
		}
	}
	return certificates.String()
}

// encodePublicRoots returns Mozilla's root certificates as PEM, except those with constraints, which PEM cannot express.
func encodePublicRoots() string {
	var roots strings.Builder
	for root := range bundle.Roots() {
		if root.Constraint == nil {
			roots.Write(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate}))
		}
	}
	return roots.String()
}
