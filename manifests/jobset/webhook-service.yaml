apiVersion: v1
kind: Service
metadata:
  name: jobset-webhook
spec:
  selector:
    app.kubernetes.io/name: jobset-controller-manager
  ports:
  - {name: https, port: 443, targetPort: webhook}
---
apiVersion: v1
kind: Secret
metadata:
  name: jobset-webhook
  annotations:
    dais.dev/serving-certificate-for: jobset-webhook
type: kubernetes.io/tls
