apiVersion: apps/v1
kind: Deployment
metadata:
  name: ux-designer
  labels: { app.kubernetes.io/component: agent }
spec:
  replicas: 2
  strategy: { rollingUpdate: { maxUnavailable: 0 } }
  selector:
    matchLabels: { app.kubernetes.io/name: ux-designer }
  template:
    metadata:
      labels: { app.kubernetes.io/name: ux-designer, mutirao/internet: 'true' }
    spec:
      containers:
        - name: mutirao
          args: [start, ux-designer]
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: ux-designer } }
            - name: NATS_URL
              value: nats://ux-designer:$(NATS_PASSWORD)@$(NATS_SERVERS)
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
  name: ux-designer
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: ux-designer }
