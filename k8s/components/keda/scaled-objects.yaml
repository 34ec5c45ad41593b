# The lag counts turns that run and turns that wait, so lagThreshold is MUTIRAO_MODEL_CALLS.
# Never scale to zero: an agent's own replicas take its commands and queue its work.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: criativo
spec:
  scaleTargetRef: { name: criativo }
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.mutirao.svc.cluster.local:8222
        account: $G
        stream: MUTIRAO_WORK
        consumer: criativo
        lagThreshold: '64'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: po
spec:
  scaleTargetRef: { name: po }
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.mutirao.svc.cluster.local:8222
        account: $G
        stream: MUTIRAO_WORK
        consumer: po
        lagThreshold: '64'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: ux-designer
spec:
  scaleTargetRef: { name: ux-designer }
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.mutirao.svc.cluster.local:8222
        account: $G
        stream: MUTIRAO_WORK
        consumer: ux-designer
        lagThreshold: '64'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: arquiteto
spec:
  scaleTargetRef: { name: arquiteto }
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.mutirao.svc.cluster.local:8222
        account: $G
        stream: MUTIRAO_WORK
        consumer: arquiteto
        lagThreshold: '64'
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: dev-lead
spec:
  scaleTargetRef: { name: dev-lead }
  minReplicaCount: 2
  maxReplicaCount: 10
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.mutirao.svc.cluster.local:8222
        account: $G
        stream: MUTIRAO_WORK
        consumer: dev-lead
        lagThreshold: '64'
