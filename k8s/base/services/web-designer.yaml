apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-designer
  labels: { app.kubernetes.io/component: service }
spec:
  # It owns a disk.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: { app.kubernetes.io/name: web-designer }
  template:
    metadata:
      labels: { app.kubernetes.io/name: web-designer, mutirao/internet: 'true' }
    spec:
      containers:
        - name: mutirao
          args: [start, web-designer]
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: web-designer } }
            - name: NATS_URL
              value: nats://web-designer:$(NATS_PASSWORD)@$(NATS_SERVERS)
            - name: ANTHROPIC_API_KEY
              valueFrom: { secretKeyRef: { name: mutirao-model, key: api-key, optional: true } }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 4Gi }
          ports:
            - { name: sites, containerPort: 4701 }
      volumes:
        - { name: data, persistentVolumeClaim: { claimName: web-designer } }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: web-designer
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 20Gi } }
---
apiVersion: v1
kind: Service
metadata:
  name: sites
spec:
  selector: { app.kubernetes.io/name: web-designer }
  ports:
    - { name: http, port: 4701, targetPort: sites }
