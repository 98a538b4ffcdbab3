apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
- name: mlflow-server
  behavior: merge
  literals:
  - MLFLOW_ARTIFACTS_DESTINATION=s3://${dais:artifacts.bucket}
  # An empty value selects Amazon S3, which MLflow's own endpoint variable cannot express.
  - AWS_ENDPOINT_URL_S3=${dais:artifacts.endpoint}
  # Credentials come from the Secret or the ServiceAccount's IAM role, never from the node's role.
  - AWS_EC2_METADATA_DISABLED=true
patches:
- path: patch.yaml
