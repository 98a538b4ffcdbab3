apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: dais-system
labels:
- pairs:
    app.kubernetes.io/name: dais
resources:
- namespace.yaml
- ../crd
- ../rbac
- ../manager
