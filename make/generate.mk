.PHONY: generate generate-api
generate: ## Rewrite every generated file
	$(MAKE) generate-components
	$(MAKE) generate-api
	$(MAKE) bundle catalog

# The deep copies come first: the generator itself imports the API types.
generate-api:
	generator=$$(go -C tools/controller-gen tool -n controller-gen); \
	"$$generator" object paths=./apis/...; \
	go run ./hack/generate "$$generator"
