name: lint
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: ./.github/actions/setup
    - run: make lint
    - name: Check the workflows
      run: |
        micromamba create --yes --name actionlint --override-channels --channel conda-forge actionlint=1.7.12
        micromamba run --name actionlint actionlint
    - name: Check that the generated files are current
      run: |
        make generate
        git add --intent-to-add .
        git diff --exit-code
