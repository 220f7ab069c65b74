package io.slotguard.workload.pods;

import io.slotguard.demand.pods.FlinkCluster;
import io.slotguard.demand.pods.Role;
import io.slotguard.demand.pods.RoleDemand;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Value;
import io.slotguard.pod.Container;
import io.slotguard.pod.MilliResources;
import io.slotguard.pod.Placement;
import io.slotguard.pod.PodResources;
import io.slotguard.pod.PodShape;
import io.slotguard.workload.PMaps;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * The cluster's PriorityClasses and RuntimeClasses, and what admission makes of a pod with them.
 */
public record PodClasses(PMap<String, Priority> priorities, PMap<String, Sandbox> sandboxes) {
  public static final PodClasses NONE = new PodClasses(TreePMap.empty(), TreePMap.empty());

  public record Priority(int value, boolean isDefault, boolean preempts) {
    public static Priority read(Value priorityClass) {
      return new Priority(
          priorityClass.get("value").node().asInt(),
          priorityClass.get("globalDefault").node().asBoolean(),
          !priorityClass.get("preemptionPolicy").text().equals("Never"));
    }
  }

  public record Sandbox(
      Resources overhead,
      Map<String, String> nodeSelector,
      List<Placement.Toleration> tolerations) {
    static final Sandbox NONE = new Sandbox(Resources.NONE, Map.of(), List.of());

    public static Sandbox read(Value runtimeClass) {
      Value scheduling = runtimeClass.get("scheduling");
      return new Sandbox(
          Resources.read(runtimeClass.get("overhead").get("podFixed")),
          scheduling.get("nodeSelector").textMap(),
          Placement.tolerations(scheduling.get("tolerations")));
    }
  }

  public PodClasses withPriority(String name, @Nullable Priority priority) {
    return new PodClasses(PMaps.set(priorities, name, priority), sandboxes);
  }

  public PodClasses withSandbox(String name, @Nullable Sandbox sandbox) {
    return new PodClasses(priorities, PMaps.set(sandboxes, name, sandbox));
  }

  /**
   * A Flink cluster's two pods as the API server would store them.
   *
   * @param leastCpu the roles whose CPU is unknown, and is taken to be the least that it can be
   */
  public ClusterPods admit(
      FlinkCluster cluster, Collection<LimitRange> ranges, Set<Role> leastCpu) {
    return new ClusterPods(
        admit(cluster.jobManager(), 0, ranges, leastCpu),
        admit(cluster.taskManager(), cluster.supply().slotsEach(), ranges, leastCpu));
  }

  /** Overhead adds to every request, but only to the limits that a pod has. */
  static Resources limitsWithOverhead(Resources limits, Resources overhead) {
    return overhead.isEmpty()
        ? limits
        : limits.map(
            (name, amount) -> amount == 0 ? 0 : Quantities.add(amount, overhead.get(name)));
  }

  private AdmittedPod admit(
      RoleDemand role, int slotsEach, Collection<LimitRange> ranges, Set<Role> leastCpu) {
    PodShape shape = role.pod();
    PodResources resources = shape.resources();
    if (!ranges.isEmpty() || leastCpu.contains(role.role())) {
      resources =
          resources.admitted(
              stated -> {
                Container container =
                    leastCpu.contains(role.role()) ? withLeastCpu(stated) : stated;
                for (LimitRange range : ranges) {
                  container = range.withDefaults(container);
                }
                return container;
              });
    }
    String priorityClass =
        shape.priorityClass().isEmpty() ? defaultPriorityClass() : shape.priorityClass();
    Priority priority = priorities.get(priorityClass);
    Sandbox sandbox = sandboxes.getOrDefault(shape.runtimeClass(), Sandbox.NONE);
    int preemptsBelow =
        priority == null ? 0 : priority.preempts() ? priority.value() : Integer.MIN_VALUE;
    return new AdmittedPod(
        role.role(),
        resources,
        resources.requests().plus(sandbox.overhead()),
        limitsWithOverhead(resources.limits(), sandbox.overhead()),
        PodTraits.of(shape, resources, priorityClass),
        shape.placement().with(sandbox.nodeSelector(), sandbox.tolerations()),
        shape,
        preemptsBelow,
        slotsEach);
  }

  private static Container withLeastCpu(Container container) {
    MilliResources least = MilliResources.of(Resources.of(Resources.CPU, 1));
    return container.name().equals(Role.MAIN_CONTAINER)
        ? new Container(
            container.name(),
            container.kind(),
            container.requests().overriddenBy(least),
            container.limits().overriddenBy(least))
        : container;
  }

  /** Of several global defaults, the lowest counts. */
  private String defaultPriorityClass() {
    return priorities.isEmpty()
        ? ""
        : priorities.entrySet().stream()
            .filter(each -> each.getValue().isDefault())
            .min(Comparator.comparingInt(each -> each.getValue().value()))
            .map(Map.Entry::getKey)
            .orElse("");
  }
}
