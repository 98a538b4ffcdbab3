# OpenShift assigns the user ID, and rejects a pod that sets its own.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: Deployment, name: training-operator}
  patch: |
    - op: remove
      path: /spec/template/spec/securityContext/runAsUser
