version: v1.11.0
options:
  idleTimeoutMinutes: ""
variants:
- path: idle-timeout
  when:
  - option: idleTimeoutMinutes
- path: openshift
  when:
  - api: securitycontextconstraints.security.openshift.io
