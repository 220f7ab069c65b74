package io.slotguard.kube.crd;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the background audit writes into a policy. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record PolicyStatus(
    @JsonPropertyDescription("The workloads that the policy covers.") int workloads,
    @JsonPropertyDescription("Those of them whose verdict is at-risk or unsatisfiable.") int atRisk,
    @JsonPropertyDescription(
            "What is promised: in the fullest namespace where each has the budget to itself, otherwise in all.")
        Use used,
    @JsonPropertyDescription("The same as kubectl get prints it: used/budget, rounded.")
        Summary summary,
    @JsonPropertyDescription(
            "Where each namespace has the budget to itself, the one that has used the largest share.")
        @Nullable String fullestNamespace,
    @JsonPropertyDescription("What is promised by namespace: the 50 fullest, fullest first.")
        List<NamespaceUse> namespaces) {
  public static final int MOST_NAMESPACES = 50;

  public record Use(
      @JsonPropertyDescription("Slots provisioned.") long slots,
      @JsonPropertyDescription("TaskManager pods.") long taskManagers,
      @JsonPropertyDescription("CPU requests, as a quantity.") String cpu,
      @JsonPropertyDescription("Memory requests, as a quantity.") String memory) {}

  public record Summary(
      @JsonPropertyDescription("Slots, such as 12/64.") String slots,
      @JsonPropertyDescription("TaskManagers, such as 6/32.") String taskManagers,
      @JsonPropertyDescription("Cores, such as 7.5/40.") String cpu,
      @JsonPropertyDescription("Memory, such as 14Gi/128Gi.") String memory) {}

  public record NamespaceUse(
      @JsonPropertyDescription("The namespace's name.") String name,
      @JsonPropertyDescription("What its covered workloads are promised.") Use used) {}
}
