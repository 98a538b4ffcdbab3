.PHONY: generate-components
generate-components: ## Regenerate each component's CRDs, role, webhooks and image tags from its pinned version
	go run ./hack/components
