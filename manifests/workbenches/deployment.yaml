apiVersion: apps/v1
kind: Deployment
metadata:
  name: notebook-controller
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: notebook-controller
  template:
    metadata:
      labels:
        app.kubernetes.io/name: notebook-controller
    spec:
      serviceAccountName: notebook-controller
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: manager
        image: ghcr.io/kubeflow/notebooks/notebook-controller:v1.11.0
        args:
        - --enable-leader-election
        - --zap-devel=false
        # The metrics expose every project's name and have no authentication.
        - --metrics-addr=0
        ports:
        - {name: health, containerPort: 8081}
        readinessProbe:
          httpGet: {port: health, path: /readyz}
          timeoutSeconds: 10
        livenessProbe:
          httpGet: {port: health, path: /healthz}
          timeoutSeconds: 10
          periodSeconds: 30
        # The controller caches every Pod and Event in the cluster, so no memory limit suits all clusters.
        resources:
          requests: {cpu: 10m, memory: 64Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
