apiVersion: apps/v1
kind: Deployment
metadata:
  name: criativo
  labels: { app.kubernetes.io/component: agent }
spec:
  replicas: 2
  strategy: { rollingUpdate: { maxUnavailable: 0 } }
  selector:
    matchLabels: { app.kubernetes.io/name: criativo }
  template:
    metadata:
      labels: { app.kubernetes.io/name: criativo, mutirao/internet: 'true' }
    spec:
      containers:
        - name: mutirao
          args: [start, criativo]
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: criativo } }
            - name: NATS_URL
              value: nats://criativo:$(NATS_PASSWORD)@$(NATS_SERVERS)
            - name: ANTHROPIC_API_KEY
              valueFrom: { secretKeyRef: { name: mutirao-model, key: api-key, optional: true } }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
      volumes:
        - { name: data, emptyDir: {} }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: criativo
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: criativo }
