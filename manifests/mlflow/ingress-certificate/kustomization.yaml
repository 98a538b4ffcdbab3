apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: Ingress}
  patch: |
    - {op: add, path: /spec/tls/0/secretName, value: "${dais:expose.tlsSecretName}"}
