apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- rbac.yaml
- stores.yaml
- service.yaml
- deployment.yaml
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
- name: mlflow-server
  envs: [server.env]
- name: mlflow-prepare
  files:
  - scripts/artifact_guard.py
  - scripts/backup.py
  - scripts/database_factory.py
  - scripts/database_schema.py
  - scripts/gunicorn_config.py
  - scripts/metadata_store.py
  - scripts/postgresql_database.py
  - scripts/prepare.py
  - scripts/request_limits.py
  - scripts/sqlite_database.py
  - scripts/status_error.py
  - scripts/ui_guard.py
  - scripts/webhook_guard.py
- name: mlflow-proxy
  files: [proxy.yaml]
