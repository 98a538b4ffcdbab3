apiVersion: v1
kind: Service
metadata:
  name: kserve-webhook
spec:
  selector:
    app.kubernetes.io/name: kserve-controller-manager
  ports:
  - {name: https, port: 443, targetPort: webhook}
---
apiVersion: v1
kind: Secret
metadata:
  name: kserve-webhook
  annotations:
    dais.dev/serving-certificate-for: kserve-webhook
type: kubernetes.io/tls
