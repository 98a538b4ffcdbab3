package integration_test

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// admissionProbe is matched by every policy of these fixtures, so a dry run shows when the API server enforces one.
const admissionProbe manifest = `{apiVersion: v1, kind: ConfigMap, metadata: {name: admission-probe}}`

const probeRule = `{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}`

// isProbeAffected reports whether admission control denies or mutates the probe.
func isProbeAffected() bool {
	probe := admissionProbe.parseObject()
	return adminClient.Create(ctx, probe, client.DryRunAll) != nil || len(probe.GetLabels()) > 0
}

// enforcePolicy creates the manifests and waits until they affect the probe. deletePolicy waits until they no longer do.
func enforcePolicy(manifests ...manifest) (deletePolicy func()) {
	GinkgoHelper()
	deleteObjects := func() {
		for _, m := range manifests {
			Expect(client.IgnoreNotFound(adminClient.Delete(ctx, m.parseObject()))).To(Succeed())
		}
	}
	DeferCleanup(deleteObjects)
	for _, m := range manifests {
		m.createObject()
	}
	Eventually(isProbeAffected).Should(BeTrue())
	return func() {
		deleteObjects()
		Eventually(isProbeAffected).Should(BeFalse())
	}
}

// denyRequests enforces the policy deny-NS on the operations on resource in the spec's namespace. messageExpression is CEL.
func denyRequests(resource, operations, messageExpression string) (deletePolicy func()) {
	GinkgoHelper()
	return enforcePolicy(manifest(fmt.Sprintf(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: deny-NS}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NS}}
    resourceRules: [%s, {apiGroups: ["*"], apiVersions: ["*"], operations: [%s], resources: [%s]}]
  matchConditions: # The garbage collector must still be able to remove its finalizer.
  - {name: not-deleting, expression: "object == null || !has(object.metadata.deletionTimestamp)"}
  validations:
  - {expression: "request.resource.resource != '%[3]s' && request.name != 'admission-probe'", messageExpression: %q}`,
		probeRule, operations, resource, messageExpression)), `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: deny-NS}
spec: {policyName: deny-NS, validationActions: [Deny]}`)
}

// mutateDeployments applies the JSON patch to each Deployment that is written in the spec's namespace.
func mutateDeployments(patch string) (deletePolicy func()) {
	GinkgoHelper()
	server := httptest.NewTLSServer(http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) {
		var review admissionv1.AdmissionReview
		if json.NewDecoder(request.Body).Decode(&review) != nil {
			return
		}
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
		switch {
		case review.Request.Kind.Kind == "Deployment":
			review.Response.Patch, review.Response.PatchType = []byte(patch), new(admissionv1.PatchTypeJSONPatch)
		case strings.HasSuffix(review.Request.Name, "-probe"):
			review.Response.Patch = []byte(`[{"op": "add", "path": "/metadata/labels", "value": {"mutated": "true"}}]`)
			review.Response.PatchType = new(admissionv1.PatchTypeJSONPatch)
		}
		_ = json.NewEncoder(writer).Encode(review) // The API server reports a missing response.
	}))
	DeferCleanup(server.Close)
	caBundle := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	return enforcePolicy(manifest(fmt.Sprintf(`
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: mutate-NS}
webhooks:
- name: mutate.example.test
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {url: %q, caBundle: "%s"}
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NS}}
  rules: [%s, {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}]`,
		server.URL, escapePlaceholders(caBundle), probeRule)))
}

// escapePlaceholders writes base64 text for a double-quoted YAML string so that it contains neither NS nor KEY.
func escapePlaceholders(text string) string {
	return strings.NewReplacer("N", `\x4e`, "K", `\x4b`).Replace(text)
}

const scaleToZeroPatch = `[{"op": "replace", "path": "/spec/replicas", "value": 0}]`
