name: e2e
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
concurrency:
  group: e2e-${{ github.ref }}
  cancel-in-progress: true
jobs:
  kind:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      E2E_REGISTRY: localhost:5001
      OLM_RELEASE: https://github.com/operator-framework/operator-lifecycle-manager/releases/download/v0.46.0
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: ./.github/actions/setup
    - name: Install BusyBox for the workloads' images
      run: sudo apt-get update && sudo apt-get install --yes busybox-static
    - uses: helm/kind-action@v1
      with:
        version: v0.31.0
        config: tests/e2e/kind/cluster.yaml
        cluster_name: dais
    - name: Start a registry
      run: docker run --detach --name dais-registry --network kind --publish 127.0.0.1:5001:5000 registry:3
    - name: Install OLM
      run: |
        kubectl apply --server-side --filename "$OLM_RELEASE/crds.yaml"
        kubectl wait --for=condition=Established --filename "$OLM_RELEASE/crds.yaml"
        kubectl apply --server-side --filename "$OLM_RELEASE/olm.yaml"
        kubectl --namespace olm delete catalogsources --all
        kubectl --namespace olm wait --for=condition=Available deployment/olm-operator deployment/catalog-operator --timeout=5m
    - run: make e2e CONTEXT=kind-dais
    - if: failure()
      uses: actions/upload-artifact@v4
      with:
        name: e2e
        path: artifacts
