# Lets bubblewrap make its namespaces in the web designer's pod, which the restricted profile forbids.
# The pod gains no capability, and runs in a user namespace of its own.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web-designer
      spec:
        template:
          spec:
            hostUsers: false
            containers:
              - name: mutirao
                securityContext:
                  procMount: Unmasked
                  seccompProfile: { type: Unconfined }
                  appArmorProfile: { type: Unconfined }
  # Even the baseline profile refuses an unconfined seccomp profile. Warnings stay at restricted.
  - patch: |-
      apiVersion: v1
      kind: Namespace
      metadata:
        name: mutirao
        labels: { pod-security.kubernetes.io/enforce: privileged }
