apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: dais
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: dais
  endpoints:
  - port: metrics
    scheme: https
    authorization:
      credentials: {name: dais-scraper, key: token}
    # The operator's certificate is self-signed.
    tlsConfig: {insecureSkipVerify: true}
