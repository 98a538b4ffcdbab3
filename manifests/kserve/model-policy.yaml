# Rejects an InferenceService that KServe would accept and then run with the wrong image, or not at all.
# Image overrides and mirrors also rewrite the images in these expressions.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: kserve-model
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [serving.kserve.io], apiVersions: [v1beta1], resources: [inferenceservices], operations: [CREATE, UPDATE]}
  matchConditions:
  # A stored InferenceService can still be scaled, stopped and deleted.
  - name: model-changed
    expression: >-
      object.?spec.predictor.model.hasValue() && (oldObject == null || object.?spec.predictor.model != oldObject.?spec.predictor.model)
  variables:
  - {name: model, expression: object.spec.predictor.model}
  - {name: format, expression: variables.model.modelFormat.name}
  - name: runtime
    expression: |
      has(variables.model.runtime) ? variables.model.runtime :
      has(object.spec.predictor.workerSpec) ? 'kserve-huggingfaceserver-multinode' : {
        'autogluon': 'kserve-autogluonserver', 'huggingface': 'kserve-huggingfaceserver', 'lightgbm': 'kserve-lgbserver',
        'mlflow': 'kserve-mlserver', 'onnx': 'kserve-tritonserver', 'paddle': 'kserve-paddleserver', 'pmml': 'kserve-pmmlserver',
        'sklearn': 'kserve-sklearnserver', 'tensorflow': 'kserve-tensorflow-serving', 'tensorrt': 'kserve-tritonserver',
        'triton': 'kserve-tritonserver', 'vLLM': 'kserve-vllmserver', 'xgboost': 'kserve-xgbserver'
      }[?variables.format].orValue('')
  - name: runtimeImage
    expression: |
      {
        'kserve-autogluonserver': 'docker.io/kserve/autogluonserver:v0.20.0',
        'kserve-huggingfaceserver': 'docker.io/kserve/huggingfaceserver:v0.20.0',
        'kserve-huggingfaceserver-gpu': 'docker.io/kserve/huggingfaceserver:v0.20.0-gpu',
        'kserve-huggingfaceserver-multinode': 'docker.io/kserve/huggingfaceserver:v0.20.0-gpu',
        'kserve-lgbserver': 'docker.io/kserve/lgbserver:v0.20.0',
        'kserve-mlserver': 'docker.io/seldonio/mlserver:1.7.1',
        'kserve-paddleserver': 'docker.io/kserve/paddleserver:v0.20.0',
        'kserve-pmmlserver': 'docker.io/kserve/pmmlserver:v0.20.0',
        'kserve-predictiveserver': 'docker.io/kserve/predictiveserver:v0.20.0',
        'kserve-sklearnserver': 'docker.io/kserve/sklearnserver:v0.20.0',
        'kserve-tensorflow-serving': 'docker.io/tensorflow/serving:2.21.0',
        'kserve-tensorflow-serving-gpu': 'docker.io/tensorflow/serving:2.21.0-gpu',
        'kserve-tritonserver': 'nvcr.io/nvidia/tritonserver:26.10-py3',
        'kserve-vllmserver': 'docker.io/vllm/vllm-openai:v0.34.0',
        'kserve-vllmserver-cpu': 'docker.io/vllm/vllm-openai-cpu:v0.34.0',
        'kserve-xgbserver': 'docker.io/kserve/xgbserver:v0.20.0'
      }[?variables.runtime].orValue('')
  - name: usesPinnedRuntimeImage
    expression: "!has(variables.model.image) && variables.runtimeImage.contains('@')"
  - name: requestsGPU
    expression: variables.model.?resources.limits.orValue({}).exists(name, name == 'nvidia.com/gpu' || name.startsWith('nvidia.com/mig'))
  validations:
  # KServe applies runtimeVersion, and selects a GPU or CPU build, by editing the image's tag. It ignores an image with a digest.
  - expression: >-
      !has(variables.model.runtimeVersion) || !(variables.usesPinnedRuntimeImage || variables.model.?image.orValue('').contains('@'))
    message: >-
      spec.predictor.model.runtimeVersion has no effect on an image that is pinned by digest;
      remove it, and set spec.predictor.model.image to the image with that version
  - expression: >-
      !(variables.usesPinnedRuntimeImage && variables.requestsGPU &&
      variables.runtime in ['kserve-huggingfaceserver', 'kserve-tensorflow-serving'])
    messageExpression: >-
      variables.runtime + ' cannot use a GPU when its image is pinned by digest; ' +
      'set spec.predictor.model.runtime to ' + variables.runtime + '-gpu'
  - expression: "!(variables.usesPinnedRuntimeImage && !variables.requestsGPU && variables.runtime == 'kserve-vllmserver')"
    message: >-
      kserve-vllmserver requires a GPU when its image is pinned by digest;
      request one, or set spec.predictor.model.runtime to kserve-vllmserver-cpu
  - expression: variables.format != 'pytorch' || has(variables.model.runtime)
    message: >-
      the format pytorch requires spec.predictor.model.runtime, because TorchServe is no longer maintained and is not installed;
      set it to kserve-tritonserver for a Triton model repository, or to your own ServingRuntime for a TorchServe archive
  - expression: >-
      variables.format != 'tensorflow' || (has(variables.model.runtime) ?
      variables.model.runtime != 'kserve-tritonserver' || has(variables.model.image) || has(variables.model.runtimeVersion) :
      !variables.model.?protocolVersion.orValue('v1').endsWith('v2'))
    message: >-
      Triton no longer includes a TensorFlow backend; remove spec.predictor.model.protocolVersion and runtime to use TensorFlow Serving,
      or set runtime to kserve-tritonserver and image to a build with that backend
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: kserve-model
spec:
  policyName: kserve-model
  validationActions: [Deny]
