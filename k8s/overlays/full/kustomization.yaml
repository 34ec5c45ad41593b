# Every component. Copy this folder, and keep what you need.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: mutirao

resources: [../../base]
components:
  - ../../components/codebases
  - ../../components/site-builds
  - ../../components/keda

images:
  - { name: mutirao, newName: registry.example.com/mutirao, newTag: 0.1.0 }

configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - MUTIRAO_PUBLIC_URL=https://mutirao.example.com
      - MUTIRAO_SITES_URL=https://sites.example.com
      - MUTIRAO_TRUSTED_PROXIES=1
  - name: config
    behavior: replace
    files: [mutirao.config.json]
