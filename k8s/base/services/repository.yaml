apiVersion: apps/v1
kind: Deployment
metadata:
  name: repository
  labels: { app.kubernetes.io/component: service }
spec:
  # It owns a disk.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: { app.kubernetes.io/name: repository }
  template:
    metadata:
      labels: { app.kubernetes.io/name: repository, mutirao/internet: 'true' }
    spec:
      containers:
        - name: mutirao
          args: [start, repository]
          env:
            - name: NATS_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: repository } }
            - name: NATS_URL
              value: nats://repository:$(NATS_PASSWORD)@$(NATS_SERVERS)
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
      volumes:
        - { name: data, persistentVolumeClaim: { claimName: repository } }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: repository
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 5Gi } }
