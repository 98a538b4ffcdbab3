apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: mlflow
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: ${dais:storage.size}
---
# Records the data stores, and is retained with the data, so that an edit cannot switch stores by accident.
# The pinned values are compared with live objects: changing their text stalls every existing installation.
apiVersion: v1
kind: ConfigMap
metadata:
  name: mlflow-stores
  annotations:
    dais.dev/policy: Keep
    pinned.dais.dev/database: SQLite on the claim
    pinned.dais.dev/artifacts: files on the claim
---
# Encrypts the webhook secrets in the database, and is therefore retained with the data.
apiVersion: v1
kind: Secret
metadata:
  name: mlflow-keys
  annotations:
    dais.dev/policy: Keep
    dais.dev/generate-keys: MLFLOW_WEBHOOK_SECRET_ENCRYPTION_KEY
