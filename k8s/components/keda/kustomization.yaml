apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources: [scaled-objects.yaml, network-policy.yaml]

patches:
  # Or each apply would undo what KEDA chose.
  - target: { kind: Deployment, labelSelector: app.kubernetes.io/component=agent }
    patch: |-
      - { op: remove, path: /spec/replicas }
