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
- queues.yaml
- trainjob-policy.yaml
- unsupported-kinds-policy.yaml
patches:
- path: pod-webhook-patch.yaml
configMapGenerator:
- name: kueue-config
  files: [config.yaml]
  options: {disableNameSuffixHash: true}
