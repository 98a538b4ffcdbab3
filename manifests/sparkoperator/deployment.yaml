apiVersion: apps/v1
kind: Deployment
metadata:
  name: spark-operator-controller
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: spark-operator-controller
  template:
    metadata:
      labels:
        app.kubernetes.io/name: spark-operator-controller
    spec:
      serviceAccountName: spark-operator-controller
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: manager
        image: ghcr.io/kubeflow/spark-operator/controller:2.6.1
        args:
        - controller
        - start
        - --leader-election
        - --leader-election-lock-name=spark-operator-controller
        - --leader-election-lock-namespace=${dais:namespace}
        - --default-service-account=spark
        - --controller-threads=4 # each thread can start a spark-submit JVM, which counts towards the memory limit
        - --workqueue-ratelimiter-bucket-qps=50
        - --workqueue-ratelimiter-bucket-size=500
        - --workqueue-ratelimiter-max-delay=6h
        - --enable-metrics
        - --metrics-bind-address=:8080
        ports:
        - {name: health, containerPort: 8081}
        - {name: metrics, containerPort: 8080}
        startupProbe:
          httpGet: {path: /healthz, port: health}
          periodSeconds: 2
          failureThreshold: 150
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          periodSeconds: 20
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          periodSeconds: 5
          timeoutSeconds: 5
        resources:
          requests: {cpu: 50m, memory: 256Mi}
          limits: {memory: 2Gi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
      volumes:
      - name: tmp
        emptyDir: {sizeLimit: 1Gi}
