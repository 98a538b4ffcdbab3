apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: mlflow-server
  behavior: merge
  literals:
  - DATABASE_KIND=postgresql
  - DATABASE_NAME=${dais:database.secretName}
  - PGCONNECT_TIMEOUT=10
patches:
- path: patch.yaml
