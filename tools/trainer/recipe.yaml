images:
  names:
  - ghcr.io/kubeflow/trainer/trainer-controller-manager
  - ghcr.io/kubeflow/trainer/dataset-initializer
  - ghcr.io/kubeflow/trainer/model-initializer
  - ghcr.io/kubeflow/trainer/deepspeed-runtime
  - ghcr.io/kubeflow/trainer/mlx-runtime
  - ghcr.io/kubeflow/trainer/torchtune-trainer
  - ghcr.io/kubeflow/trainer/xgboost-runtime
crds:
  packages: [pkg/apis/trainer/v1alpha1]
  options: [generateEmbeddedObjectMeta=true]
role:
  name: kubeflow-trainer-controller-manager
  packages: [pkg/controller, pkg/metrics, pkg/runtime/..., pkg/webhooks]
webhooks:
  name: kubeflow-trainer
  service: kubeflow-trainer-webhook
  secret: kubeflow-trainer-webhook
