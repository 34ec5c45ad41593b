apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  serviceName: nats
  replicas: 3
  # No node is ready until two have met.
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app.kubernetes.io/name: nats }
  template:
    metadata:
      labels: { app.kubernetes.io/name: nats }
    spec:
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
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector: { matchLabels: { app.kubernetes.io/name: nats } }
      containers:
        - name: nats
          image: nats:2.10.27-alpine
          command: [nats-server]
          args: [--config, /etc/nats/nats.conf]
          env:
            - name: POD_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
            - name: GATEWAY_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: gateway } }
            - name: CRIATIVO_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: criativo } }
            - name: PO_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: po } }
            - name: UX_DESIGNER_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: ux-designer } }
            - name: ARQUITETO_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: arquiteto } }
            - name: DEV_LEAD_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: dev-lead } }
            - name: WEB_DESIGNER_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: web-designer } }
            - name: ACCEPTANCE_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: acceptance } }
            - name: REPOSITORY_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: repository } }
            - name: OPERATOR_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: operator } }
            - name: ROUTE_PASSWORD
              valueFrom: { secretKeyRef: { name: mutirao-passwords, key: route } }
            - name: ROUTES
              value: >-
                ["nats://route:$(ROUTE_PASSWORD)@nats-0.nats:6222",
                "nats://route:$(ROUTE_PASSWORD)@nats-1.nats:6222",
                "nats://route:$(ROUTE_PASSWORD)@nats-2.nats:6222"]
            - { name: GOMEMLIMIT, value: 1600MiB }
          ports:
            - { name: client, containerPort: 4222 }
            - { name: cluster, containerPort: 6222 }
            - { name: monitor, containerPort: 8222 }
          # It passes once the node's streams have caught up, so a rolling restart keeps two current copies.
          startupProbe:
            httpGet: { path: /healthz, port: monitor }
            timeoutSeconds: 5
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: '/healthz?js-enabled-only=true', port: monitor }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: '/healthz?js-server-only=true', port: monitor }
            timeoutSeconds: 5
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/nats, readOnly: true }
            - { name: data, mountPath: /data }
      volumes:
        - { name: config, configMap: { name: nats } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 20Gi } }
---
apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: nats }
  ports:
    - { name: client, port: 4222 }
    - { name: cluster, port: 6222 }
    - { name: monitor, port: 8222 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nats
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: nats }
