package io.slotguard.cluster.nodes;

import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Value;
import io.slotguard.pod.Placement;
import io.slotguard.pod.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A node, as the scheduler sees it.
 *
 * @param taints those that exclude a pod
 * @param machineCpu the whole machine's millicores
 * @param onCloud whether a provider made it, and could make more
 * @param showsAutoscaler whether it shows one whose pools are not known
 * @param provesType whether it shows the whole size of a machine type that it names
 * @param kind one shared text for all the nodes that differ in nothing but their name and size
 */
public record Node(
    String name,
    Map<String, String> labels,
    Resources allocatable,
    List<Taint> taints,
    long machineCpu,
    boolean onCloud,
    boolean showsAutoscaler,
    boolean provesType,
    String kind) {
  public static final String TYPE_LABEL = "node.kubernetes.io/instance-type";
  private static final String AUTOPILOT_PREFIX = "gk3-";
  private static final Pattern DEVICE_LABEL = Pattern.compile(".*(gpu|accelerator|tpu).*");
  private static final Taint CORDON =
      new Taint("node.kubernetes.io/unschedulable", "", Taint.NO_SCHEDULE);

  /** Distributions that give a provider id to machines that they cannot add to. */
  private static final Set<String> FIXED_PROVIDERS =
      Set.of("", "kind", "k3s", "rke2", "k0s", "kwok");

  public static Node read(Value node) {
    String name = node.get("metadata").get("name").text();
    Value spec = node.get("spec");
    List<Taint> taints = new ArrayList<>(Taint.readBinding(spec.get("taints")));
    if (spec.get("unschedulable").node().asBoolean()) {
      taints.add(CORDON);
    }
    Map<String, String> labels = new TreeMap<>();
    node.get("metadata")
        .get("labels")
        .textMap()
        .forEach((key, value) -> labels.put(key.intern(), value.intern()));
    Value status = node.get("status");
    Resources capacity = Resources.read(status.get("capacity"));
    Resources allocatable =
        status.get("allocatable").isPresent()
            ? Resources.read(status.get("allocatable"))
            : capacity;
    boolean onCloud =
        !FIXED_PROVIDERS.contains(spec.get("providerID").text().split(":", 2)[0])
            || labels.containsKey(Pool.KARPENTER_LABEL);
    // On GKE Autopilot and on Fargate, nodes are made to measure for the pods that wait.
    boolean showsAutoscaler =
        name.startsWith(AUTOPILOT_PREFIX)
            || "fargate".equals(labels.get("eks.amazonaws.com/compute-type"))
            || labels.containsKey("karpenter.sh/provisioner-name")
            || spec.get("taints").items().stream()
                .map(Taint::read)
                .anyMatch(Taint::isOfClusterAutoscaler);
    // A node that is starting may not have told of its devices yet. AKS's pools of single machines
    // mix sizes.
    boolean provesType =
        taints.stream().allMatch(each -> !each.passes() || each.equals(CORDON))
            && (labels.keySet().stream().noneMatch(key -> DEVICE_LABEL.matcher(key).matches())
                || allocatable.asMap().entrySet().stream()
                    .anyMatch(each -> each.getKey().contains("/") && each.getValue() > 0))
            && (labels.containsKey(Pool.KARPENTER_LABEL)
                || !spec.get("providerID").text().contains("Microsoft.Compute/virtualMachines/"));
    Map<String, String> all = Map.copyOf(labels);
    labels.remove(Placement.HOSTNAME);
    return new Node(
        name.intern(),
        all,
        allocatable.interned(),
        List.copyOf(taints),
        capacity.max(allocatable).get(Resources.CPU),
        onCloud,
        showsAutoscaler,
        provesType
            && (all.containsKey(TYPE_LABEL) || all.containsKey("beta.kubernetes.io/instance-type")),
        (labels + " " + taints + " " + onCloud).intern());
  }

  public boolean isAutopilot() {
    return name.startsWith(AUTOPILOT_PREFIX);
  }

  /** As it is while it is drained: still in its pool and its zone, with room for nothing. */
  public Node closed() {
    return new Node(
        name,
        labels,
        Resources.of(Resources.PODS, 0),
        taints,
        machineCpu,
        onCloud,
        showsAutoscaler,
        false,
        kind);
  }

  public boolean isSelectedBy(Placement placement) {
    return placement.selects(name, labels);
  }

  /** Whether a pod tolerates the node's taints: all of them, or only those that stay. */
  public boolean isToleratedBy(Placement placement, boolean rightNow) {
    return taints.isEmpty()
        || taints.stream()
            .allMatch(taint -> (!rightNow && taint.passes()) || placement.tolerates(taint));
  }

  /** Its value for a topology key. Every node is a host of its own, labelled so or not. */
  public @Nullable String domain(String topologyKey) {
    return topologyKey.equals(Placement.HOSTNAME) ? name : labels.get(topologyKey);
  }
}
