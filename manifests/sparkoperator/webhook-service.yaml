apiVersion: v1
kind: Service
metadata:
  name: spark-operator-webhook
spec:
  selector:
    app.kubernetes.io/name: spark-operator-webhook
  ports:
  - {name: https, port: 443, targetPort: webhook}
---
apiVersion: v1
kind: Secret
metadata:
  name: spark-operator-webhook
  annotations:
    dais.dev/serving-certificate-for: spark-operator-webhook
type: kubernetes.io/tls
