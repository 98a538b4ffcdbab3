apiVersion: v1
kind: ConfigMap
metadata:
  name: mlflow-stores
  annotations:
    pinned.dais.dev/database: PostgreSQL of the Secret ${dais:database.secretName}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: mlflow-server
data:
  MLFLOW_BACKEND_STORE_URI: null
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mlflow
  annotations:
    dais.dev/max-replicas: null
spec:
  template:
    spec:
      initContainers:
      - name: prepare
        env:
        - name: MLFLOW_BACKEND_STORE_URI
          valueFrom:
            secretKeyRef: {name: "${dais:database.secretName}", key: uri}
      containers:
      - name: server
        env:
        - name: MLFLOW_BACKEND_STORE_URI
          valueFrom:
            secretKeyRef: {name: "${dais:database.secretName}", key: uri}
