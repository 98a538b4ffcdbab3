resources:
- deployment.yaml
- metrics.yaml
