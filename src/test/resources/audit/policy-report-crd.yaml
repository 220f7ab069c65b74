# The fields of a wgpolicyk8s.io PolicyReport that slotguard writes, with the types that the standard gives them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: policyreports.wgpolicyk8s.io}
spec:
  group: wgpolicyk8s.io
  scope: Namespaced
  names: {kind: PolicyReport, plural: policyreports, singular: policyreport}
  versions:
    - name: v1alpha2
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            scope: {type: object, additionalProperties: {type: string}}
            summary: {type: object, additionalProperties: {type: integer}}
            results:
              type: array
              items:
                type: object
                required: [policy]
                properties:
                  source: {type: string}
                  category: {type: string}
                  policy: {type: string}
                  rule: {type: string}
                  message: {type: string}
                  result: {type: string, enum: [pass, fail, warn, error, skip]}
                  severity: {type: string, enum: [critical, high, medium, low, info]}
                  properties: {type: object, additionalProperties: {type: string}}
                  timestamp:
                    type: object
                    required: [seconds, nanos]
                    properties: {seconds: {type: integer}, nanos: {type: integer}}
