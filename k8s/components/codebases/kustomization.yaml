# One volume at /codebases, which only the repository service can write.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources: [volume.yaml]

patches:
  - target: { kind: Deployment, name: arquiteto|dev-lead|gateway }
    patch: |-
      - op: add
        path: /spec/template/spec/volumes/-
        value: { name: codebases, persistentVolumeClaim: { claimName: codebases } }
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: { name: codebases, mountPath: /codebases, readOnly: true }
  - target: { kind: Deployment, name: repository }
    patch: |-
      - op: add
        path: /spec/template/spec/volumes/-
        value: { name: codebases, persistentVolumeClaim: { claimName: codebases } }
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: { name: codebases, mountPath: /codebases }
