---
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {plural: widgets}
  versions:
  - name: v1
    additionalPrinterColumns: [{name: URL, jsonPath: .status.url}, {name: Ready, jsonPath: .status.ready}]
    schema:
      openAPIV3Schema:
        properties:
          spec:
            required: [parts]
            properties:
              parts:
                items: {required: [name]}
---
kind: ClusterRole
rules:
- {apiGroups: [apps], resources: [deployments], verbs: [get]}
- {apiGroups: [apps, batch], resources: [jobs], verbs: [get]}
---
kind: MutatingWebhookConfiguration
webhooks:
- name: widgets.example.com
  clientConfig: {service: {name: webhook-service, namespace: system, path: /mutate}}
  rules: [{apiGroups: [example.com], resources: [widgets]}]
- name: pods.example.com
  clientConfig: {service: {name: webhook-service, namespace: system, path: /mutate}}
  rules: [{apiGroups: [""], resources: [pods]}]
