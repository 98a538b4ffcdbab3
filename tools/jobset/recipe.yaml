images:
  names: [registry.k8s.io/jobset/jobset]
crds:
  packages: [api/jobset/v1alpha2]
  options: [generateEmbeddedObjectMeta=true]
role:
  name: jobset-controller-manager
  packages: [pkg/controllers, pkg/webhooks]
webhooks:
  name: jobset
  service: jobset-webhook
  secret: jobset-webhook
  optIn:
    matchExpressions: [{key: jobset.sigs.k8s.io/jobset-name, operator: Exists}]
