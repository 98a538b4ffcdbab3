# KServe joins the default explainer image from a repository and a tag in its configuration, which bypasses digests and mirrors.
# The image is therefore required, and the message names the one that overrides and mirrors have rewritten.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: kserve-explainer
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [serving.kserve.io], apiVersions: [v1beta1], resources: [inferenceservices], operations: [CREATE, UPDATE]}
  matchConditions:
  # A stored InferenceService with no explainer image can still be updated and deleted.
  - name: previously-valid
    expression: oldObject == null || !oldObject.?spec.explainer.art.hasValue() || has(oldObject.spec.explainer.art.image)
  validations:
  - expression: "!object.?spec.explainer.art.hasValue() || has(object.spec.explainer.art.image)"
    message: spec.explainer.art.image is required; set it to docker.io/kserve/art-explainer:v0.20.0
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: kserve-explainer
spec:
  policyName: kserve-explainer
  validationActions: [Deny]
