# The baseline: bounds on parallelism and on a TaskManager's memory, and nothing about capacity.
package system

spec := input.request.object.spec

deny contains "parallelism is above 256" if spec.job.parallelism > 256

deny contains "a TaskManager is above 16Gi" if {
	units.parse_bytes(spec.taskManager.resource.memory) > units.parse_bytes("16Gi")
}

main := {
	"apiVersion": "admission.k8s.io/v1",
	"kind": "AdmissionReview",
	"response": {
		"uid": input.request.uid,
		"allowed": count(deny) == 0,
		"status": {"message": concat(", ", deny)},
	},
}
