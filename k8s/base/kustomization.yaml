apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: mutirao

resources:
  - namespace.yaml
  - nats.yaml
  - postgres.yaml
  - network-policies.yaml
  - services/gateway.yaml
  - services/criativo.yaml
  - services/po.yaml
  - services/ux-designer.yaml
  - services/arquiteto.yaml
  - services/dev-lead.yaml
  - services/web-designer.yaml
  - services/acceptance.yaml
  - services/repository.yaml

patches:
  - path: every-service.yaml
    target: { kind: Deployment }

configMapGenerator:
  - name: settings
    envs: [settings.env]
  - name: config
    files: [mutirao.config.json]
  - name: nats
    files: [nats.conf]
