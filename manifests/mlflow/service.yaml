apiVersion: v1
kind: Service
metadata:
  name: mlflow
spec:
  selector:
    app.kubernetes.io/name: mlflow
  ports:
  - name: https
    appProtocol: https
    port: 443
    targetPort: https
---
# Retained on removal, so that a CA certificate saved by clients is still valid after a reinstall.
apiVersion: v1
kind: Secret
metadata:
  name: mlflow-tls
  annotations:
    dais.dev/policy: Keep
    dais.dev/serving-certificate-for: mlflow
type: kubernetes.io/tls
data:
  tls.crt: ""
  tls.key: ""
---
# The client configuration for a project, except the token. Load it with envFrom and mount it at /etc/mlflow.
apiVersion: v1
kind: ConfigMap
metadata:
  name: mlflow-client
  annotations:
    dais.dev/per-project: "true"
    dais.dev/inject-ca-from: mlflow-tls
data:
  MLFLOW_TRACKING_URI: https://mlflow.${dais:namespace}.svc
  MLFLOW_TRACKING_SERVER_CERT_PATH: /etc/mlflow/ca.crt
  MLFLOW_DISABLE_TELEMETRY: "true"
