apiVersion: v1
kind: Service
metadata:
  name: kubeflow-trainer-webhook
spec:
  selector:
    app.kubernetes.io/name: kubeflow-trainer-controller-manager
  ports:
  - {name: https, port: 443, targetPort: webhook}
---
apiVersion: v1
kind: Secret
metadata:
  name: kubeflow-trainer-webhook
  annotations:
    dais.dev/serving-certificate-for: kubeflow-trainer-webhook
type: kubernetes.io/tls
