# `make generate` sets this version, and upstream's image tags in every file, from the module version pinned under tools/.
version: v2.4.0
dependsOn: [jobset]
variants:
- path: openshift
  when:
  - api: securitycontextconstraints.security.openshift.io
- path: mpi
  when:
  - api: securitycontextconstraints.security.openshift.io
    not: true
