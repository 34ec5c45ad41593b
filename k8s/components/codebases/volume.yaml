apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: codebases
spec:
  accessModes: [ReadWriteMany]
  resources: { requests: { storage: 20Gi } }
