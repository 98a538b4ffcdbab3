package render

import "github.com/dais-platform/dais/pkg/object"

const configDigestAnnotation = "dais.dev/config-digest"

// addConfigChecksum annotates the pod template of workload with a digest of the ConfigMaps and Secrets in objectsByRef
// that it references, so that a change to their data triggers a rollout.
func addConfigChecksum(workload object.Object, objectsByRef map[object.Ref]object.Object) {
	var digests []string
	addDigest := func(ref object.Ref, node object.Fields, namePath ...string) {
		ref.Namespace, ref.Name = workload.Namespace, object.Get[string](node, namePath...)
		config, exists := objectsByRef[ref]
		if !exists || config.Policy == object.PolicySeed {
			return
		}
		if data := []any{config.Content.Object["data"], config.Content.Object["binaryData"]}; data[0] != nil || data[1] != nil {
			digests = append(digests, computeJSONDigest(data))
		}
	}
	podSpec := getPodSpec(workload)
	configMap, secret := object.Ref{GroupKind: object.ConfigMap}, object.Ref{GroupKind: object.Secret}
	for _, volume := range object.GetItems(podSpec, "volumes") {
		addDigest(secret, volume, "secret", "secretName")
		for _, volumeSource := range append(object.GetItems(volume, "projected", "sources"), volume) {
			addDigest(configMap, volumeSource, "configMap", "name")
			addDigest(secret, volumeSource, "secret", "name")
		}
	}
	for _, container := range getContainers(podSpec) {
		for _, envSource := range object.GetItems(container, "envFrom") {
			addDigest(configMap, envSource, "configMapRef", "name")
			addDigest(secret, envSource, "secretRef", "name")
		}
		for _, variable := range object.GetItems(container, "env") {
			addDigest(configMap, variable, "valueFrom", "configMapKeyRef", "name")
			addDigest(secret, variable, "valueFrom", "secretKeyRef", "name")
		}
	}
	if len(digests) > 0 {
		setPodAnnotation(workload, configDigestAnnotation, object.ComputeDigest(digests...))
	}
}
