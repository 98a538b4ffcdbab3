package render

import (
	"cmp"
	"encoding/base64"
	"fmt"

	"github.com/dais-platform/dais/pkg/object"
)

// generateKeysAnnotation, on a Secret, lists the keys whose values Dais generates once.
const generateKeysAnnotation = "dais.dev/generate-keys"

// KeyRequest identifies a Secret and those of its keys that need a generated value.
type KeyRequest struct {
	Namespace, SecretName string
	Keys                  []string
}

// listKeyRequests returns a request for each object with generateKeysAnnotation.
func listKeyRequests(objects []object.Object) ([]KeyRequest, error) {
	var requests []KeyRequest
	for _, o := range objects {
		keys := getListAnnotation(o, generateKeysAnnotation)
		if len(keys) == 0 {
			continue
		}
		// A Secret that is deleted with its component would get new keys, which cannot decrypt the retained data.
		if o.GroupKind != object.Secret || isPerProject(o) || object.Policy(getAnnotation(o, object.PolicyAnnotation)) != object.PolicyKeep {
			return nil, fmt.Errorf("%s: annotation %s requires a Secret in the applications namespace with the annotation %s: %s",
				o.Ref, generateKeysAnnotation, object.PolicyAnnotation, object.PolicyKeep)
		}
		requests = append(requests, KeyRequest{Namespace: o.Namespace, SecretName: o.Name, Keys: keys})
	}
	return requests, nil
}

// injectGeneratedKeys adds the values in dataBySecretName to the Secrets among objects.
func injectGeneratedKeys(objects []object.Object, dataBySecretName map[string]map[string][]byte) {
	for _, o := range objects {
		if o.GroupKind != object.Secret {
			continue
		}
		for key, value := range dataBySecretName[o.Name] {
			object.EnsureMap(o.Content.Object, "data")[key] = base64.StdEncoding.EncodeToString(value)
		}
	}
}

// addKeyPreconditions makes the apply request of a Secret with generated keys fail if the Secret has changed since it was
// read, so that it never replaces a newer value. The precondition is not part of the object's digest.
func addKeyPreconditions(objects []object.Object, resourceVersions map[string]string) {
	const unusedResourceVersion = "1"
	for _, o := range objects {
		if resourceVersion, isGenerated := resourceVersions[o.Name]; isGenerated && o.GroupKind == object.Secret {
			o.Content.SetResourceVersion(cmp.Or(resourceVersion, unusedResourceVersion))
		}
	}
}
