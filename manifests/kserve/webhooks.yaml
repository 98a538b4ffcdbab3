apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: kserve
  annotations:
    dais.dev/inject-ca-from: kserve-webhook
webhooks:
- name: inferenceservice.serving.kserve.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service:
      name: kserve-webhook
      namespace: ${dais:namespace}
      path: /mutate-serving-kserve-io-v1beta1-inferenceservice
  rules:
  - {apiGroups: [serving.kserve.io], apiVersions: [v1beta1], resources: [inferenceservices], operations: [CREATE, UPDATE]}
- name: pod.serving.kserve.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  reinvocationPolicy: IfNeeded
  objectSelector:
    matchExpressions: [{key: serving.kserve.io/inferenceservice, operator: Exists}]
  clientConfig:
    service:
      name: kserve-webhook
      namespace: ${dais:namespace}
      path: /mutate-pods
  rules:
  - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: kserve
  annotations:
    dais.dev/inject-ca-from: kserve-webhook
webhooks:
- name: inferenceservice.serving.kserve.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service:
      name: kserve-webhook
      namespace: ${dais:namespace}
      path: /validate-serving-kserve-io-v1beta1-inferenceservice
  rules:
  - {apiGroups: [serving.kserve.io], apiVersions: [v1beta1], resources: [inferenceservices], operations: [CREATE, UPDATE]}
- name: clusterservingruntime.serving.kserve.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service:
      name: kserve-webhook
      namespace: ${dais:namespace}
      path: /validate-serving-kserve-io-v1alpha1-clusterservingruntime
  rules:
  - {apiGroups: [serving.kserve.io], apiVersions: [v1alpha1], resources: [clusterservingruntimes], operations: [CREATE, UPDATE]}
- name: inferencegraph.serving.kserve.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service:
      name: kserve-webhook
      namespace: ${dais:namespace}
      path: /validate-serving-kserve-io-v1alpha1-inferencegraph
  rules:
  - {apiGroups: [serving.kserve.io], apiVersions: [v1alpha1], resources: [inferencegraphs], operations: [CREATE, UPDATE]}
- name: servingruntime.serving.kserve.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service:
      name: kserve-webhook
      namespace: ${dais:namespace}
      path: /validate-serving-kserve-io-v1alpha1-servingruntime
  rules:
  - {apiGroups: [serving.kserve.io], apiVersions: [v1alpha1], resources: [servingruntimes], operations: [CREATE, UPDATE]}
- name: trainedmodel.serving.kserve.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service:
      name: kserve-webhook
      namespace: ${dais:namespace}
      path: /validate-serving-kserve-io-v1alpha1-trainedmodel
  rules:
  - {apiGroups: [serving.kserve.io], apiVersions: [v1alpha1], resources: [trainedmodels], operations: [CREATE, UPDATE]}
