apiVersion: v1
kind: Pod
metadata:
  name: restore
  labels: { mutirao/client: 'true' }
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  enableServiceLinks: false
  securityContext:
    runAsNonRoot: true
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: { type: RuntimeDefault }
  containers:
    - name: mutirao
      image: mutirao:0.1.0
      command: [tini, --, sleep, 1d]
      env:
        - name: NATS_SERVERS
          valueFrom: { configMapKeyRef: { name: settings, key: NATS_SERVERS } }
        - name: NATS_PASSWORD
          valueFrom: { secretKeyRef: { name: mutirao-passwords, key: operator } }
        - name: NATS_URL
          value: nats://operator:$(NATS_PASSWORD)@$(NATS_SERVERS)
        - name: DATABASE_PASSWORD
          valueFrom: { secretKeyRef: { name: mutirao-passwords, key: postgres } }
        - name: DATABASE_URL
          value: postgres://mutirao:$(DATABASE_PASSWORD)@postgres:5432/mutirao
      resources:
        requests: { cpu: 250m, memory: 256Mi }
        limits: { memory: 1Gi }
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      volumeMounts:
        - { name: data, mountPath: /data }
  volumes:
    - { name: data, emptyDir: {} }
