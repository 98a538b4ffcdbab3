package render

import (
	"encoding/base64"

	"github.com/dais-platform/dais/pkg/certificate"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	// certificateAnnotation, on a Secret, names the Service for which the Secret needs a serving certificate.
	certificateAnnotation = "dais.dev/serving-certificate-for"
	// injectCAAnnotation names the Secret whose CA certificate is injected into the annotated object.
	injectCAAnnotation = "dais.dev/inject-ca-from"
)

// injectCertificates implements certificateAnnotation and injectCAAnnotation. certificates is keyed by Secret name.
func injectCertificates(objects []object.Object, certificates map[string]certificate.Set) {
	for _, o := range objects {
		fields := o.Content.Object
		if o.GroupKind == object.Secret && getAnnotation(o, certificateAnnotation) != "" {
			for key, value := range certificates[o.Name].ToSecretData() {
				object.EnsureMap(fields, "data")[key] = base64.StdEncoding.EncodeToString(value)
			}
		}
		caCertificate := certificates[getAnnotation(o, injectCAAnnotation)].Authority.Certificate
		if len(caCertificate) == 0 {
			continue
		}
		for _, clientConfig := range getClientConfigs(o) {
			clientConfig["caBundle"] = base64.StdEncoding.EncodeToString(caCertificate)
		}
		if o.GroupKind == object.ConfigMap {
			object.EnsureMap(fields, "data")["ca.crt"] = string(caCertificate)
		} else if o.Group == "route.openshift.io" {
			object.EnsureMap(fields, "spec", "tls")["destinationCACertificate"] = string(caCertificate)
		}
	}
}
