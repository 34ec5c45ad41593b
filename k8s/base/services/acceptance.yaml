apiVersion: apps/v1
kind: Deployment
metadata:
  name: acceptance
  labels: { app.kubernetes.io/component: service }
spec:
  replicas: 2
  strategy: { rollingUpdate: { maxUnavailable: 0 } }
  selector:
    matchLabels: { app.kubernetes.io/name: acceptance }
  template:
    metadata:
      labels: { app.kubernetes.io/name: acceptance }
    spec:
      containers:
        - name: mutirao
          args: [start, acceptance]
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: acceptance } }
            - name: NATS_URL
              value: nats://acceptance:$(NATS_PASSWORD)@$(NATS_SERVERS)
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
      volumes:
        - { name: data, emptyDir: {} }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: acceptance
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: acceptance }
