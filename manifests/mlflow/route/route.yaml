apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: mlflow
  annotations:
    dais.dev/inject-ca-from: mlflow-tls
    # The server sends no data while it transfers a large model to or from S3.
    haproxy.router.openshift.io/timeout: 10m
spec:
  host: ${dais:expose.host}
  to:
    kind: Service
    name: mlflow
  port:
    targetPort: https
  tls:
    termination: reencrypt
    insecureEdgeTerminationPolicy: None
