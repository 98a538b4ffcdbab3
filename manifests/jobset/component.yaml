# `make generate` sets this version, and upstream's image tags in every file, from the module version pinned under tools/.
version: v0.13.0
