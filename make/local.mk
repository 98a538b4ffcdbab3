.PHONY: demo
demo: build ## Run Dais on a local control plane, with simulated pods
	go build -o bin/demo ./hack/demo
	@bin/demo start

.PHONY: demo-stop
demo-stop: ## Stop the demo and delete its data
	@go run ./hack/demo stop

.PHONY: bench
bench: build ## Run the black-box benchmark; set its flags in BENCH, such as BENCH=-help
	go run ./tests/bench $(BENCH)
