# ARCHITECTURES=amd64 and SYSTEMS=linux restrict the target platforms.
# ALLOW_UNPINNED=true references an image by tag if its registry is unreachable or denies access.
RELEASE_FLAGS = $(if $(REGISTRY),--registry='$(REGISTRY)') $(if $(ARCHITECTURES),--architectures='$(ARCHITECTURES)') \
	$(if $(SYSTEMS),--systems='$(SYSTEMS)') $(if $(ALLOW_UNPINNED),--allow-unpinned='$(ALLOW_UNPINNED)')

.PHONY: bundle
bundle: ## Rewrite the OLM bundle from config/ and VERSION
	go run ./hack/release bundle

.PHONY: catalog
catalog: ## Add this version to the file-based catalog
	go run ./hack/release catalog

.PHONY: validate-olm
validate-olm: ## Validate the bundle with operator-sdk and the catalog with opm; compiles both
	go run ./hack/release validate

.PHONY: images
images: ## Push the operator, bundle and catalog to REGISTRY=<host/path>, without Docker
	$(if $(REGISTRY),,$(error REGISTRY is required: make images REGISTRY=<host/path>))
	go run ./hack/release images $(RELEASE_FLAGS)

.PHONY: release
release: ## Write the CLI's archives, install.yaml and checksums to dist/, for the images in REGISTRY
	go run ./hack/release downloads $(RELEASE_FLAGS)
