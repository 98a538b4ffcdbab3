# It names no target, which means all namespaces.
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: dais
  namespace: dais-system
