# What every Deployment in services/ shares.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-service
spec:
  template:
    metadata:
      labels: { mutirao/client: 'true' }
      annotations: { prometheus.io/scrape: 'true', prometheus.io/port: '9464' }
    spec:
      # Longer than MUTIRAO_DRAIN_SECONDS, so that turns in flight can end.
      terminationGracePeriodSeconds: 60
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { mutirao/client: 'true' } }
          matchLabelKeys: [app.kubernetes.io/name]
      containers:
        - name: mutirao
          image: mutirao:0.1.0
          envFrom:
            - configMapRef: { name: settings }
          env:
            - name: DATABASE_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: postgres } }
            - name: DATABASE_URL
              value: postgres://mutirao:$(DATABASE_PASSWORD)@postgres:5432/mutirao
          ports:
            - { name: http, containerPort: 4700 }
            - { name: metrics, containerPort: 9464 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: config, mountPath: /etc/mutirao, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            - { name: home, mountPath: /home/node }
      volumes:
        - { name: config, configMap: { name: config } }
        - { name: tmp, emptyDir: {} }
        - { name: home, emptyDir: {} }
