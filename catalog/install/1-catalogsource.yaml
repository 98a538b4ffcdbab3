apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: dais-catalog
  namespace: dais-system
spec:
  displayName: Dais
  publisher: Dais
  sourceType: grpc
  image: localhost:5001/dais-catalog:stable
  grpcPodConfig:
    securityContextConfig: restricted
  updateStrategy:
    registryPoll:
      interval: 15m
