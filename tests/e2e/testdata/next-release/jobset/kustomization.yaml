# A later release of the JobSet component. The suite's image contains the current release in current/.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [current]
configMapGenerator:
- name: jobset-next
  literals: [RELEASE=next]
  options: {disableNameSuffixHash: true}
patches:
- target: {kind: Deployment}
  patch: |
    - op: add
      path: /spec/template/spec/containers/0/envFrom
      value: [{configMapRef: {name: jobset-next}}]
