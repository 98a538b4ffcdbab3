#!/bin/sh
# Spark on Kubernetes starts an image with the pod's role as its first argument.
set -eu
role=$1
shift
case $role in
driver)
	exec "$SPARK_HOME/bin/spark-submit" --deploy-mode client --conf "spark.driver.bindAddress=$SPARK_DRIVER_BIND_ADDRESS" "$@"
	;;
executor)
	exec "$SPARK_HOME/bin/spark-class" org.apache.spark.scheduler.cluster.k8s.KubernetesExecutorBackend \
		--driver-url "$SPARK_DRIVER_URL" --app-id "$SPARK_APPLICATION_ID" --executor-id "$SPARK_EXECUTOR_ID" \
		--cores "$SPARK_EXECUTOR_CORES" --resourceProfileId "$SPARK_RESOURCE_PROFILE_ID" \
		--hostname "$SPARK_EXECUTOR_POD_IP" --podName "$SPARK_EXECUTOR_POD_NAME"
	;;
*) echo "unknown role $role" >&2 && exit 2 ;;
esac
