apiVersion: apps/v1
kind: Deployment
metadata:
  name: arquiteto
  labels: { app.kubernetes.io/component: agent }
spec:
  replicas: 2
  strategy: { rollingUpdate: { maxUnavailable: 0 } }
  selector:
    matchLabels: { app.kubernetes.io/name: arquiteto }
  template:
    metadata:
      labels: { app.kubernetes.io/name: arquiteto, mutirao/internet: 'true' }
    spec:
      containers:
        - name: mutirao
          args: [start, arquiteto]
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: arquiteto } }
            - name: NATS_URL
              value: nats://arquiteto:$(NATS_PASSWORD)@$(NATS_SERVERS)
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
  name: arquiteto
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: arquiteto }
