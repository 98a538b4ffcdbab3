# For a cluster with the Prometheus Operator: kubectl apply -k config/prometheus
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: dais-system
resources:
- scraper.yaml
- monitor.yaml
- alerts.yaml
configMapGenerator:
- name: dais-dashboard
  files: [dais.json=dashboard.json]
  options:
    disableNameSuffixHash: true
    labels: {grafana_dashboard: "1"}
