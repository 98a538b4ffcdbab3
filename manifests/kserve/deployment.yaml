apiVersion: apps/v1
kind: Deployment
metadata:
  name: kserve-controller-manager
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: kserve-controller-manager
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kserve-controller-manager
    spec:
      serviceAccountName: kserve-controller-manager
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: manager
        image: docker.io/kserve/kserve-controller:v0.20.0
        args: [--leader-elect]
        env:
        - name: POD_NAMESPACE
          value: ${dais:namespace}
        ports:
        - {name: health, containerPort: 8081}
        - {name: metrics, containerPort: 8080}
        - {name: webhook, containerPort: 9443}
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
          requests: {cpu: 50m, memory: 128Mi}
          limits: {memory: 1Gi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - {name: certificate, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
      volumes:
      - name: certificate
        secret:
          secretName: kserve-webhook
          items:
          - {key: tls.crt, path: tls.crt}
          - {key: tls.key, path: tls.key}
