apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: mlflow-server
  behavior: merge
  literals:
  - "MLFLOW_SERVER_ALLOWED_HOSTS=mlflow,mlflow:*,mlflow.${dais:namespace},mlflow.${dais:namespace}:*,\
    mlflow.${dais:namespace}.svc*,localhost:*,${dais:expose.host},${dais:expose.host}:*"
  - MLFLOW_SERVER_CORS_ALLOWED_ORIGINS=https://${dais:expose.host}
