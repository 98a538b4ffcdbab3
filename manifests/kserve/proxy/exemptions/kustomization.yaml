apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: ClusterStorageContainer}
  patch: |
    - op: add
      path: /spec/container/env/-
      value: {name: no_proxy, value: "${dais:proxy.noProxy},localhost,127.0.0.1,.svc,.cluster.local"}
