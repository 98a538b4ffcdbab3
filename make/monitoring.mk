# The package is extracted instead of installed, because installing it would start a server.
PROMETHEUS_DIR = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/dais/prometheus

.PHONY: test-monitoring
test-monitoring: $(PROMETHEUS_DIR) ## Test the alerts with promtool and the dashboard with Prometheus, from Debian's package
	PATH="$(PROMETHEUS_DIR)/usr/bin:$$PATH" go test ./tests/cli -count=1 -ginkgo.label-filter=monitoring

$(PROMETHEUS_DIR):
	[ "$$(id -u)" != 0 ] || apt-get update
	mkdir -p $@.part
	cd $@.part && apt-get download prometheus && dpkg-deb --extract prometheus_*.deb . && rm prometheus_*.deb
	mv $@.part $@
