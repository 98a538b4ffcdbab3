# KServe's webhook markers are incomplete, so manifests/kserve/webhooks.yaml is not generated.
images:
  names:
  - docker.io/kserve/kserve-controller
  - docker.io/kserve/agent
  - docker.io/kserve/router
  - docker.io/kserve/storage-initializer
  - docker.io/kserve/art-explainer
  - docker.io/kserve/autogluonserver
  - docker.io/kserve/huggingfaceserver
  - docker.io/kserve/lgbserver
  - docker.io/kserve/paddleserver
  - docker.io/kserve/pmmlserver
  - docker.io/kserve/predictiveserver
  - docker.io/kserve/sklearnserver
  - docker.io/kserve/xgbserver
crds:
  packages: [pkg/apis/serving/v1alpha1, pkg/apis/serving/v1beta1]
  omit:
  - llminferenceserviceconfigs.serving.kserve.io
  - llminferenceservices.serving.kserve.io
  - localmodelcaches.serving.kserve.io
  - localmodelnamespacecaches.serving.kserve.io
  - localmodelnodegroups.serving.kserve.io
  - localmodelnodes.serving.kserve.io
  # A predictor embeds a Container, whose name and liveness and readiness ports KServe sets.
  optional:
    inferenceservices.serving.kserve.io:
    - spec/explainer/*
    - spec/predictor/*
    - spec/transformer/*
    - spec/*/*/*nessProbe/httpGet
    - spec/*/*/*nessProbe/tcpSocket
    - spec/*/containers/items/*nessProbe/httpGet
  # Without an Ingress, only this address leads to the transformer if there is one, and has the port of a headless Service.
  columnPaths:
    inferenceservices.serving.kserve.io: {URL: .status.address.url}
role:
  name: kserve-controller-manager
  packages:
  - pkg/controller/v1alpha1/inferencegraph
  - pkg/controller/v1alpha1/trainedmodel
  - pkg/controller/v1beta1/inferenceservice
  omitGroups: [admissionregistration.k8s.io]
