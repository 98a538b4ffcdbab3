apiVersion: apps/v1
kind: Deployment
metadata:
  name: mlflow
spec:
  template:
    spec:
      # Keys are referenced individually, so that other keys in the Secret cannot change the artifact store.
      initContainers:
      - name: prepare
        env:
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef: {name: "${dais:artifacts.secretName}", key: AWS_ACCESS_KEY_ID}
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef: {name: "${dais:artifacts.secretName}", key: AWS_SECRET_ACCESS_KEY}
        - name: AWS_DEFAULT_REGION
          valueFrom:
            secretKeyRef: {name: "${dais:artifacts.secretName}", key: AWS_DEFAULT_REGION, optional: true}
      containers:
      - name: server
        env:
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef: {name: "${dais:artifacts.secretName}", key: AWS_ACCESS_KEY_ID}
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef: {name: "${dais:artifacts.secretName}", key: AWS_SECRET_ACCESS_KEY}
        - name: AWS_DEFAULT_REGION
          valueFrom:
            secretKeyRef: {name: "${dais:artifacts.secretName}", key: AWS_DEFAULT_REGION, optional: true}
