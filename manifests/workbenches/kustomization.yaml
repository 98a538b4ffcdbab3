apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- rbac.yaml
- user-roles.yaml
- deployment.yaml
configMapGenerator:
- name: workbench-jupyter
  files: [jupyter_server_config.py]
  options:
    disableNameSuffixHash: true
    annotations:
      dais.dev/per-project: "true"
