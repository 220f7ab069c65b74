# Stand-ins for the Flink operator's CRDs: the same names and subresources, and any spec.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: flinkdeployments.flink.apache.org
spec:
  group: flink.apache.org
  scope: Namespaced
  names: {kind: FlinkDeployment, singular: flinkdeployment, plural: flinkdeployments}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
      subresources:
        status: {}
        scale:
          specReplicasPath: .spec.taskManager.replicas
          statusReplicasPath: .status.taskManager.replicas
          labelSelectorPath: .status.taskManager.labelSelector
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: flinksessionjobs.flink.apache.org
spec:
  group: flink.apache.org
  scope: Namespaced
  names: {kind: FlinkSessionJob, singular: flinksessionjob, plural: flinksessionjobs}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
      subresources:
        status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: flinkbluegreendeployments.flink.apache.org
spec:
  group: flink.apache.org
  scope: Namespaced
  names: {kind: FlinkBlueGreenDeployment, singular: flinkbluegreendeployment, plural: flinkbluegreendeployments}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
      subresources:
        status: {}
