# Lets deploy/ use the chart's CRD without a copy: Kustomize reads no single file outside its folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - slotguard/crds/flinkcapacitypolicies.slotguard.io.yaml
