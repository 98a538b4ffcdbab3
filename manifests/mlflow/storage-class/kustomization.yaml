apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: PersistentVolumeClaim}
  patch: |
    - {op: add, path: /spec/storageClassName, value: "${dais:storage.storageClassName}"}
