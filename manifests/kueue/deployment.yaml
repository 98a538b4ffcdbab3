apiVersion: apps/v1
kind: Deployment
metadata:
  name: kueue-controller-manager
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: kueue-controller-manager
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kueue-controller-manager
    spec:
      serviceAccountName: kueue-controller-manager
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: manager
        image: registry.k8s.io/kueue/kueue:v0.17.8
        args: [--config=/etc/manager/config.yaml]
        ports:
        - {name: health, containerPort: 8081}
        - {name: metrics, containerPort: 8443}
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
          requests: {cpu: 50m, memory: 256Mi}
          limits: {memory: 1Gi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - {name: config, mountPath: /etc/manager, readOnly: true}
        - {name: certificate, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
        - {name: certificate, mountPath: /etc/kueue/metrics/certs, readOnly: true}
      volumes:
      - name: config
        configMap: {name: kueue-config}
      - name: certificate
        secret:
          secretName: kueue-webhook
          items:
          - {key: tls.crt, path: tls.crt}
          - {key: tls.key, path: tls.key}
