# The init container that downloads a model. Without this object it has no security context,
# and Pod Security "restricted" rejects the predictor.
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterStorageContainer
metadata:
  name: default
spec:
  supportedUriFormats:
  - regex: ^(gs|hdfs|hf|https?|s3|webhdfs)://
  - prefix: <scheme-placeholder>:// # the URI of a model that sets `storage` instead of `storageUri`
  supportsMultiModelDownload: true
  container:
    name: storage-initializer
    image: docker.io/kserve/storage-initializer:v0.20.0
    env:
    - {name: HF_HOME, value: /tmp/huggingface} # A UID assigned by OpenShift has no writable home directory.
    securityContext:
      runAsNonRoot: true
      allowPrivilegeEscalation: false
      capabilities: {drop: [ALL]}
      seccompProfile: {type: RuntimeDefault}
