apiVersion: v1
kind: Service
metadata:
  name: kueue-webhook
spec:
  selector:
    app.kubernetes.io/name: kueue-controller-manager
  ports:
  - {name: https, port: 443, targetPort: webhook}
---
apiVersion: v1
kind: Secret
metadata:
  name: kueue-webhook
  annotations:
    dais.dev/serving-certificate-for: kueue-webhook
type: kubernetes.io/tls
