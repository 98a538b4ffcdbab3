apiVersion: v1
kind: Service
metadata:
  name: dais-metrics
spec:
  selector:
    app.kubernetes.io/name: dais
  ports:
  - name: metrics
    port: 8443
    targetPort: metrics
