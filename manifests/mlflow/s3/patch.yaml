apiVersion: v1
kind: ConfigMap
metadata:
  name: mlflow-stores
  annotations:
    pinned.dais.dev/artifacts: s3://${dais:artifacts.bucket} (endpoint "${dais:artifacts.endpoint}")
