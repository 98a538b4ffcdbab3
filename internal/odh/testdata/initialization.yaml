apiVersion: dscinitialization.opendatahub.io/v1
kind: DSCInitialization
metadata:
  name: research
spec:
  applicationsNamespace: research-platform
  monitoring: {managementState: Managed}
  trustedCABundle:
    managementState: Managed
    customCABundle: not a real certificate
