apiVersion: v1
kind: Service
metadata:
  name: training-operator-webhook
spec:
  selector:
    app.kubernetes.io/name: training-operator
  ports:
  - {name: https, port: 443, targetPort: webhook}
---
# The controller populates this Secret.
apiVersion: v1
kind: Secret
metadata:
  name: training-operator-webhook
