# The Python and SQLAlchemy versions are those of MLflow's image.
MLFLOW_TEST_PACKAGES = mlflow=3.10.1 python=3.10 sqlalchemy=2.0 psycopg2 boto3 pytest postgresql=18 seaweedfs=4.18
MLFLOW_TEST_DIR = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/dais/mlflow-test-$(firstword $(shell echo $(MLFLOW_TEST_PACKAGES) | cksum))

.PHONY: test-mlflow
test-mlflow: ## Test MLflow's scripts with conda-forge's MLflow, PostgreSQL and SeaweedFS; set pytest's flags in PYTEST
	[ -e $(MLFLOW_TEST_DIR)/.installed ] || \
		micromamba create --yes --quiet --prefix $(MLFLOW_TEST_DIR) --override-channels --channel conda-forge $(MLFLOW_TEST_PACKAGES)
	touch $(MLFLOW_TEST_DIR)/.installed
	PATH="$(MLFLOW_TEST_DIR)/bin:$$PATH" PYTHONPYCACHEPREFIX=$(MLFLOW_TEST_DIR)/pycache pytest -p no:cacheprovider tests/mlflow $(PYTEST)
