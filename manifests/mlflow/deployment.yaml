apiVersion: apps/v1
kind: Deployment
metadata:
  name: mlflow
  annotations:
    # SQLite's file locks are unreliable across pods, and a second pod could migrate or restore the file while it is in use.
    dais.dev/max-replicas: "1"
    dais.dev/restart-on-secrets: ${dais:database.secretName},${dais:artifacts.secretName}
spec:
  replicas: 1
  # The old server must terminate before the schema is migrated, and before its volume can attach to another node.
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: mlflow
  template:
    metadata:
      labels:
        app.kubernetes.io/name: mlflow
      annotations:
        kubectl.kubernetes.io/default-container: server
    spec:
      serviceAccountName: mlflow
      # MLflow would read the Service's MLFLOW_PORT variable as its own port setting.
      enableServiceLinks: false
      # Only the proxy mounts the ServiceAccount token, because the server reads files on behalf of its clients.
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        # MLflow's image runs as root by default.
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      initContainers:
      - name: prepare
        # Only the "full" image has the drivers for PostgreSQL and S3.
        image: ghcr.io/mlflow/mlflow:v3.10.1-full
        command: [python, /etc/dais-mlflow/prepare.py]
        envFrom:
        - configMapRef:
            name: mlflow-server
        resources:
          requests: {cpu: 40m, memory: 256Mi}
          limits: {memory: 2Gi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        volumeMounts:
        - {name: data, mountPath: /data}
        - {name: tmp, mountPath: /tmp}
        - {name: prepare, mountPath: /etc/dais-mlflow, readOnly: true}
      containers:
      - name: server
        image: ghcr.io/mlflow/mlflow:v3.10.1-full
        # MLflow has no authentication, so it listens on loopback, where only the proxy can reach it.
        command: [mlflow, server, --host=127.0.0.1, --port=5000]
        workingDir: /tmp
        envFrom:
        - configMapRef:
            name: mlflow-server
        # envFrom has lower precedence than env, so a key that an admin has set there stays in use.
        - secretRef:
            name: mlflow-keys
        # The kubelet cannot reach the loopback address, so the probe runs in the container.
        readinessProbe:
          exec:
            command:
            - python
            - -ISc
            - |
              from http.client import HTTPConnection
              server = HTTPConnection("127.0.0.1", 5000)
              server.request("GET", "/health")
              assert server.getresponse().status == 200
          timeoutSeconds: 10
        resources:
          requests: {cpu: 40m, memory: 512Mi}
          limits: {memory: 2Gi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        volumeMounts:
        - {name: data, mountPath: /data}
        - {name: tmp, mountPath: /tmp}
        - {name: prepare, mountPath: /etc/dais-mlflow, readOnly: true}
      - name: proxy
        image: quay.io/brancz/kube-rbac-proxy:v0.23.1
        args:
        - --secure-listen-address=:8443
        - --proxy-endpoints-port=8643
        - --upstream=http://127.0.0.1:5000/
        - --config-file=/etc/proxy/proxy.yaml
        - --tls-cert-file=/etc/tls/tls.crt
        - --tls-private-key-file=/etc/tls/tls.key
        ports:
        - {name: https, containerPort: 8443}
        - {name: health, containerPort: 8643}
        readinessProbe:
          httpGet: {scheme: HTTPS, port: health, path: /healthz}
          timeoutSeconds: 10
        livenessProbe:
          httpGet: {scheme: HTTPS, port: health, path: /healthz}
          timeoutSeconds: 10
          periodSeconds: 30
        resources:
          requests: {cpu: 10m, memory: 32Mi}
          limits: {memory: 256Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        volumeMounts:
        - {name: proxy, mountPath: /etc/proxy, readOnly: true}
        - {name: tls, mountPath: /etc/tls, readOnly: true}
        - {name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
      volumes:
      - name: data
        persistentVolumeClaim:
          claimName: mlflow
      - name: tmp
        emptyDir: {}
      - name: prepare
        configMap:
          name: mlflow-prepare
      - name: proxy
        configMap:
          name: mlflow-proxy
      - name: tls
        secret:
          secretName: mlflow-tls
          items:
          - {key: tls.crt, path: tls.crt}
          - {key: tls.key, path: tls.key}
      - name: token
        projected:
          sources:
          - serviceAccountToken:
              path: token
          - configMap:
              name: kube-root-ca.crt
              items:
              - {key: ca.crt, path: ca.crt}
