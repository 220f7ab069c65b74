package io.slotguard.kube.crd;

import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;
import io.slotguard.policy.Policy;

/** The cluster-scoped resource, with the columns of {@code kubectl get} in their order. */
@Group(Policy.GROUP)
@Version(Policy.VERSION)
@ShortNames("fcp")
@AdditionalPrinterColumn(name = "Mode", jsonPath = ".spec.mode")
@AdditionalPrinterColumn(name = "Scope", jsonPath = ".spec.budget.scope")
@AdditionalPrinterColumn(name = "Slots", jsonPath = ".status.summary.slots")
@AdditionalPrinterColumn(name = "CPU", jsonPath = ".status.summary.cpu")
@AdditionalPrinterColumn(name = "Memory", jsonPath = ".status.summary.memory")
@AdditionalPrinterColumn(
    name = "Workloads",
    jsonPath = ".status.workloads",
    type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(
    name = "At-Risk",
    jsonPath = ".status.atRisk",
    type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(
    name = "Age",
    jsonPath = ".metadata.creationTimestamp",
    type = AdditionalPrinterColumn.Type.DATE)
@AdditionalPrinterColumn(
    name = "TaskManagers",
    jsonPath = ".status.summary.taskManagers",
    priority = 1)
@AdditionalPrinterColumn(name = "Fullest", jsonPath = ".status.fullestNamespace", priority = 1)
public final class FlinkCapacityPolicy extends CustomResource<PolicySpec, PolicyStatus> {}
