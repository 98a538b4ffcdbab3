apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- generated/role.yaml
- generated/mutating-webhooks.yaml
- generated/validating-webhooks.yaml
- rbac.yaml
- user-roles.yaml
- deployment.yaml
- webhook-service.yaml
- runtimes/distributed.yaml
- runtimes/torchtune.yaml
configMapGenerator:
- name: kubeflow-trainer-config
  files: [config.yaml]
  options: {disableNameSuffixHash: true}
