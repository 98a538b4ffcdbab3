apiVersion: v1
kind: Namespace
metadata:
  name: dais-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
