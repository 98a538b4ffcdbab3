apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: ClusterStorageContainer}
  patch: |
    - op: add
      path: /spec/container/env/-
      value: {name: http_proxy, value: "${dais:proxy.httpProxy}"}
