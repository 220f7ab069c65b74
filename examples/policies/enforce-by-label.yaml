# Audits everywhere, and warns or enforces in the namespaces that are labelled so. The strictest
# matching policy wins, so a team moves on with:
#   kubectl label namespace orders slotguard.io/mode=enforce --overwrite
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata:
  name: default
spec:
  mode: audit
---
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata:
  name: warned
spec:
  match:
    namespaceSelector:
      matchLabels: {slotguard.io/mode: warn}
  mode: warn
---
apiVersion: slotguard.io/v1alpha1
kind: FlinkCapacityPolicy
metadata:
  name: enforced
spec:
  match:
    namespaceSelector:
      matchLabels: {slotguard.io/mode: enforce}
  mode: enforce
