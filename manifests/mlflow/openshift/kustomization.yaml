apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
# OpenShift assigns these IDs from the namespace's range, and rejects other values.
patches:
- target: {kind: Deployment}
  patch: |
    - {op: remove, path: /spec/template/spec/securityContext/runAsUser}
    - {op: remove, path: /spec/template/spec/securityContext/runAsGroup}
    - {op: remove, path: /spec/template/spec/securityContext/fsGroup}
