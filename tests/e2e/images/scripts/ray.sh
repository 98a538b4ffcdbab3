#!/bin/sh
# A stub for the two Ray commands that KubeRay runs. A node listens on the GCS port and the dashboard
# agent port, so a worker starts only if the head Service routes to the head pod.
set -eu
case $1 in
start)
	mkdir -p /tmp/www/api "$HOME/.ray"
	echo success >/tmp/www/api/healthz
	httpd -h /tmp/www -p 6379
	exec httpd -h /tmp/www -p 52365 -f
	;;
health-check) exec timeout 5 wget -q -O - "http://$3/api/healthz" ;;
*) echo "ray: unknown command $1" >&2 && exit 2 ;;
esac
