# NATS and PostgreSQL with no service running, and a pod to restore from.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: mutirao

resources: [../../base, restore.yaml]

patches:
  - target: { kind: Deployment }
    patch: |-
      - { op: replace, path: /spec/replicas, value: 0 }
