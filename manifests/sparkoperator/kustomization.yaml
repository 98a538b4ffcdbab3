apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- generated/role.yaml
- generated/mutating-webhooks.yaml
- generated/validating-webhooks.yaml
- rbac.yaml
- user-roles.yaml
- deployment.yaml
- webhook-rbac.yaml
- webhook-deployment.yaml
- webhook-service.yaml
- driver.yaml
- submission-policy.yaml
