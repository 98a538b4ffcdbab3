apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: mlflow
  # Ingress has no fields for these settings. Other controllers read the Service's appProtocol or their own annotations.
  annotations:
    nginx.ingress.kubernetes.io/backend-protocol: HTTPS
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "600"
spec:
  tls:
  - hosts: ["${dais:expose.host}"]
  rules:
  - host: ${dais:expose.host}
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: mlflow
            port:
              name: https
