images:
  names: [quay.io/kuberay/operator]
crds:
  packages: [apis/ray/v1, apis/ray/v1alpha1]
  options: [generateEmbeddedObjectMeta=true, allowDangerousTypes=true]
role:
  name: kuberay-operator
  packages: [controllers/ray]
