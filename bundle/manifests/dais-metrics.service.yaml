apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/name: dais
  name: dais-metrics
spec:
  ports:
  - name: metrics
    port: 8443
    targetPort: metrics
  selector:
    app.kubernetes.io/name: dais
