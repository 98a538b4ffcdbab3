package render

import (
	"slices"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	// restartOnSecretsAnnotation, on a workload, lists the admin's Secrets whose changes trigger a rollout.
	restartOnSecretsAnnotation = "dais.dev/restart-on-secrets"
	secretsDigestAnnotation    = "dais.dev/secrets-digest"
)

// listExternalSecrets returns the sorted names in the restartOnSecretsAnnotation of all workloads, and the Secret of proxy.
func listExternalSecrets(objects []object.Object, proxy *commonv1.Proxy) []string {
	var secretNames []string
	for _, o := range objects {
		if getPodSpec(o) != nil {
			secretNames = append(secretNames, getListAnnotation(o, restartOnSecretsAnnotation)...)
		}
	}
	if proxy != nil && proxy.SecretName != "" {
		secretNames = append(secretNames, proxy.SecretName)
	}
	slices.Sort(secretNames)
	return slices.Compact(secretNames)
}

// addExternalSecretDigests annotates each pod template with a digest of the external Secrets of its workload.
func addExternalSecretDigests(objects []object.Object, proxy *commonv1.Proxy, digestsBySecretName map[string]string) {
	for _, o := range objects {
		var digests []string
		for _, secretName := range listExternalSecrets([]object.Object{o}, proxy) {
			if digest := digestsBySecretName[secretName]; digest != "" {
				digests = append(digests, digest)
			}
		}
		if len(digests) > 0 && getPodSpec(o) != nil {
			setPodAnnotation(o, secretsDigestAnnotation, object.ComputeDigest(digests...))
		}
	}
}
