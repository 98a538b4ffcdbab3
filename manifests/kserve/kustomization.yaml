apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- generated/role.yaml
- rbac.yaml
- user-roles.yaml
- deployment.yaml
- webhook-service.yaml
- webhooks.yaml
- config.yaml
- runtimes.yaml
- gpu-policy.yaml
- storage.yaml
