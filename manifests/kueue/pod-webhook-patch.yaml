# The pods of a queued StatefulSet have an annotation but not yet the queue label, and an objectSelector cannot match it.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: kueue
webhooks:
- name: mpod.kb.io
  objectSelector: null
  namespaceSelector:
    matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
  matchConditions:
  - name: queued
    expression: |
      has(object.metadata.labels) && 'kueue.x-k8s.io/queue-name' in object.metadata.labels ||
      has(object.metadata.annotations) && 'kueue.x-k8s.io/pod-suspending-parent' in object.metadata.annotations
