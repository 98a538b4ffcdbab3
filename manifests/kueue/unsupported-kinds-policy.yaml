# Kueue has no stable integration for these kinds, so a labelled object would run at once, outside its queue's quota.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: kueue-unsupported-kinds
spec:
  matchConstraints:
    matchPolicy: Exact
    resourceRules:
    - {apiGroups: [kubeflow.org], apiVersions: [v1], resources: [mpijobs], operations: [CREATE]}
    - apiGroups: [sparkoperator.k8s.io]
      apiVersions: [v1beta2]
      resources: [sparkapplications, scheduledsparkapplications]
      operations: [CREATE]
    objectSelector:
      matchExpressions: [{key: kueue.x-k8s.io/queue-name, operator: Exists}]
  validations:
  - expression: "false"
    messageExpression: |
      'Kueue cannot queue the kind ' + request.kind.kind + '; move the label kueue.x-k8s.io/queue-name to its pods, or remove it'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: kueue-unsupported-kinds
spec:
  policyName: kueue-unsupported-kinds
  validationActions: [Deny]
