# `make generate` sets this version, and upstream's image tags in every file, from the module version pinned under tools/.
version: v0.17.8
options:
  defaultClusterQueueName: default
  defaultLocalQueueName: default
