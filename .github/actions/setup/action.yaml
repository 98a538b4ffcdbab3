name: Set up
description: Installs Go, and micromamba, which the Make targets use to install other tools.
runs:
  using: composite
  steps:
  - uses: actions/setup-go@v6
    with:
      go-version: '1.27' # The latest patch release: some modules under tools/ require a newer one than go.mod.
      cache-dependency-path: '**/go.sum'
  - uses: mamba-org/setup-micromamba@v2
    with:
      init-shell: none
