.PHONY: test soak lint
# The API servers spend much of their CPU time in garbage collection, and most of a spec's duration is waiting.
test soak: export GOGC := 400
test soak: export GOMEMLIMIT := 2GiB
PARALLEL_GINKGO = go tool ginkgo --procs=3 --keep-going

test: ## Run the unit and integration suites on a local control plane
	go test -count=1 $$(go list ./... | grep -v -e /tests/cli -e /tests/integration)
	$(PARALLEL_GINKGO) ./tests/cli ./tests/integration

soak: ## Run 200 random sequences, and inject an error or a crash at every request of a lifecycle
	$(PARALLEL_GINKGO) --timeout=2h --label-filter=soak ./tests/integration -- -soak=200

.PHONY: test-race
test-race: ## Run the engine's and the controllers' suites under the race detector
	CGO_ENABLED=1 go test -race -timeout 60m ./pkg/... ./controllers/... ./internal/... ./tests/integration/...

# The linter caches findings with absolute paths, so a shared cache would report files of another checkout.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/.lint-cache
lint: ## Run golangci-lint and go vet on all code
	go vet ./...
	"$$(go -C tools/golangci-lint tool -n golangci-lint)" run --allow-serial-runners ./...
