version: v3.10.1
url: https://mlflow.${dais:namespace}.svc
options:
  storage.size: 10Gi
  storage.storageClassName: ""
  database.secretName: ""
  artifacts.secretName: ""
  artifacts.bucket: ""
  artifacts.endpoint: ""
  expose.host: ""
  expose.ingressClassName: ""
  expose.tlsSecretName: ""
  restoreFrom: ""
variants:
- path: storage-class
  when:
  - option: storage.storageClassName
- path: postgresql
  when:
  - option: database.secretName
- path: s3
  when:
  - option: artifacts.bucket
- path: s3-credentials
  when:
  - option: artifacts.secretName
- path: stateless
  when:
  - option: database.secretName
  - option: artifacts.bucket
- path: exposed
  when:
  - option: expose.host
  url: https://${dais:expose.host}
- path: route
  when:
  - option: expose.host
  - api: routes.route.openshift.io
- path: ingress
  when:
  - option: expose.host
  - api: routes.route.openshift.io
    not: true
- path: ingress-class
  when:
  - option: expose.ingressClassName
- path: ingress-certificate
  when:
  - option: expose.tlsSecretName
- path: openshift
  when:
  - api: securitycontextconstraints.security.openshift.io
