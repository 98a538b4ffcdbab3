# Every replica serves requests and none writes, so leader election is unnecessary.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: spark-operator-webhook
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: spark-operator-webhook
  template:
    metadata:
      labels:
        app.kubernetes.io/name: spark-operator-webhook
    spec:
      serviceAccountName: spark-operator-webhook
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: manager
        image: ghcr.io/kubeflow/spark-operator/controller:2.6.1
        args:
        - webhook
        - start
        - --enable-cert-manager # reads the certificate from the Secret, regardless of its issuer
        - --webhook-secret-name=spark-operator-webhook
        - --webhook-secret-namespace=${dais:namespace}
        - --webhook-cert-dir=/tmp/serving-certs
        ports:
        - {name: health, containerPort: 8081}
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
          requests: {cpu: 50m, memory: 64Mi}
          limits: {memory: 512Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
        - {name: certificate, mountPath: /etc/certificate, readOnly: true}
      volumes:
      - name: tmp
        emptyDir: {medium: Memory, sizeLimit: 8Mi}
      # The server reads the Secret only at startup. Mounting it makes Dais restart the pod when the certificate is renewed.
      - name: certificate
        secret:
          secretName: spark-operator-webhook
          items:
          - {key: tls.crt, path: tls.crt}
