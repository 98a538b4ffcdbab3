images:
  names: [registry.k8s.io/kueue/kueue]
crds:
  packages: [apis/kueue/...]
  options: [generateEmbeddedObjectMeta=true]
  converted:
  - clusterqueues.kueue.x-k8s.io
  - cohorts.kueue.x-k8s.io
  - localqueues.kueue.x-k8s.io
  - multikueueclusters.kueue.x-k8s.io
  - workloads.kueue.x-k8s.io
role:
  name: kueue-controller-manager
  packages:
  - pkg/webhooks
  - pkg/controller/core
  - pkg/controller/tas
  - pkg/controller/admissionchecks/provisioning
  # One for each framework in manifests/kueue/config.yaml.
  - pkg/controller/jobs/deployment
  - pkg/controller/jobs/job
  - pkg/controller/jobs/jobset
  - pkg/controller/jobs/kubeflow/jobs/...
  - pkg/controller/jobs/pod
  - pkg/controller/jobs/raycluster
  - pkg/controller/jobs/rayjob
  - pkg/controller/jobs/statefulset
  - pkg/controller/jobs/trainjob
webhooks:
  name: kueue
  service: kueue-webhook
  secret: kueue-webhook
  optIn:
    matchExpressions: [{key: kueue.x-k8s.io/queue-name, operator: Exists}]
