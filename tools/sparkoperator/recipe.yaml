images:
  names: [ghcr.io/kubeflow/spark-operator/controller]
  tagFrom: config/default/kustomization.yaml
crds:
  packages: [api/...]
  options: [generateEmbeddedObjectMeta=true]
role:
  name: spark-operator-controller
  packages:
  - internal/controller/scheduledsparkapplication
  - internal/controller/sparkapplication
  - internal/controller/sparkconnect
  - internal/webhook
webhooks:
  name: spark-operator
  service: spark-operator-webhook
  secret: spark-operator-webhook
  optIn:
    matchLabels: {sparkoperator.k8s.io/launched-by-spark-operator: "true"}
