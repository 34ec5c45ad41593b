apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: { app.kubernetes.io/component: service }
spec:
  replicas: 2
  strategy: { rollingUpdate: { maxUnavailable: 0 } }
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: gateway, mutirao/internet: 'true' }
    spec:
      containers:
        - name: mutirao
          args: [start, gateway]
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: gateway } }
            - name: NATS_URL
              value: nats://gateway:$(NATS_PASSWORD)@$(NATS_SERVERS)
            - name: ANTHROPIC_API_KEY
              valueFrom: { secretKeyRef: { name: mutirao-model, key: api-key, optional: true } }
          resources:
            requests: { cpu: 250m, memory: 384Mi }
            limits: { memory: 1Gi }
          # Requests still arrive for a moment after a pod is told to stop.
          lifecycle: { preStop: { sleep: { seconds: 5 } } }
      volumes:
        - { name: data, emptyDir: {} }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: { app.kubernetes.io/name: gateway }
  ports:
    - { name: http, port: 4700, targetPort: http }
