images:
  names:
  - ghcr.io/kubeflow/training-v1/training-operator
  - ghcr.io/kubeflow/training-v1/kubectl-delivery
  tagFrom: manifests/overlays/standalone/kustomization.yaml
crds:
  packages: [pkg/apis/kubeflow.org/v1]
  options: [generateEmbeddedObjectMeta=true]
role:
  name: training-operator
  packages:
  - pkg/controller.v1/jax
  - pkg/controller.v1/mpi
  - pkg/controller.v1/paddlepaddle
  - pkg/controller.v1/pytorch
  - pkg/controller.v1/tensorflow
  - pkg/controller.v1/xgboost
  - pkg/webhooks/...
webhooks:
  # The controller always generates its own certificate, and requires this name.
  name: validator.training-operator.kubeflow.org
  service: training-operator-webhook
