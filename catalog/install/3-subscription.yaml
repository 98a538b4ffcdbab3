apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: dais
  namespace: dais-system
spec:
  name: dais
  channel: stable
  source: dais-catalog
  sourceNamespace: dais-system
  installPlanApproval: Automatic
