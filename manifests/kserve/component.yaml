# `make generate` sets this version, and upstream's image tags in every file, from the module version pinned under tools/.
version: v0.20.0
options:
  rawDeploymentServiceConfig: Headed
caBundleKeys: [cabundle.crt]
images:
- docker.io/kserve/agent:v0.20.0
- docker.io/kserve/art-explainer:v0.20.0
- docker.io/kserve/autogluonserver:v0.20.0
- docker.io/kserve/huggingfaceserver:v0.20.0
- docker.io/kserve/huggingfaceserver:v0.20.0-gpu
- docker.io/kserve/lgbserver:v0.20.0
- docker.io/kserve/paddleserver:v0.20.0
- docker.io/kserve/pmmlserver:v0.20.0
- docker.io/kserve/predictiveserver:v0.20.0
- docker.io/kserve/router:v0.20.0
- docker.io/kserve/sklearnserver:v0.20.0
- docker.io/kserve/storage-initializer:v0.20.0
- docker.io/kserve/xgbserver:v0.20.0
- docker.io/seldonio/mlserver:1.7.1
- docker.io/tensorflow/serving:2.21.0
- docker.io/tensorflow/serving:2.21.0-gpu
- docker.io/vllm/vllm-openai-cpu:v0.34.0
- docker.io/vllm/vllm-openai:v0.34.0
- nvcr.io/nvidia/tritonserver:26.10-py3
variants:
- path: openshift
  when:
  - api: securitycontextconstraints.security.openshift.io
- path: headless
  when:
  - option: rawDeploymentServiceConfig
    equals: Headless
# The storage initializer's proxy variables. Their names are lowercase, so that a patch can still append HTTPS_PROXY to the list,
# whose names must be unique. Python treats an empty lowercase variable as disabling the proxy, so each is conditional.
- path: proxy/http
  when:
  - option: proxy.httpProxy
- path: proxy/https
  when:
  - option: proxy.httpsProxy
- path: proxy/exemptions
  when:
  - option: proxy.httpProxy
- path: proxy/exemptions
  when:
  - option: proxy.httpsProxy
  - option: proxy.httpProxy
    not: true
