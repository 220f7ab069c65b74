package io.slotguard.placement;

import io.slotguard.cluster.NamespaceView;
import io.slotguard.cluster.PodContext;
import io.slotguard.cluster.nodes.NodeUse;
import io.slotguard.cluster.nodes.Nodes;
import io.slotguard.manifest.Resources;
import io.slotguard.pod.NodeSelector;
import io.slotguard.pod.Placement;
import io.slotguard.workload.pods.AdmittedPod;
import io.slotguard.workload.pods.LivePod;
import io.slotguard.workload.pods.PodClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * All that decides which nodes a pod may take.
 *
 * @param size its requests, with the place that it takes in a node's pod count
 * @param preemptsBelow it may evict pods of a lower priority than this
 * @param volumes the nodes that reach each of its volumes
 * @param soleClaims its claims that only one pod can mount
 */
public record Applicant(
    Placement placement,
    Map<String, String> labels,
    Resources size,
    int preemptsBelow,
    List<NodeSelector> volumes,
    List<String> soleClaims) {
  static final int EVICTS_NOTHING = Integer.MIN_VALUE;

  public static Applicant of(AdmittedPod pod, NamespaceView namespace, Nodes nodes) {
    List<NodeSelector> volumes = new ArrayList<>();
    List<String> soleClaims = new ArrayList<>();
    for (String name : pod.shape().volumes().claims()) {
      PodContext.VolumeClaim claim = namespace.podContext().claims().get(name);
      if (claim != null) {
        volumes.add(nodes.reachOf(claim.volume()));
      }
      if (claim != null && claim.forOnePod()) {
        soleClaims.add(name);
      }
    }
    Resources size = NodeUse.withPodCount(pod.requests());
    return new Applicant(
        pod.placement(), pod.labels(), size, pod.preemptsBelow(), volumes, soleClaims);
  }

  /** A pod like one that exists, whose volumes are not known. */
  public static Applicant like(LivePod pod, PodClasses classes) {
    PodClasses.Priority priority = classes.priorities().get(pod.traits().priorityClass());
    int preemptsBelow = priority == null || priority.preempts() ? pod.priority() : EVICTS_NOTHING;
    Resources size = NodeUse.withPodCount(pod.requests());
    return new Applicant(pod.placement(), pod.labels(), size, preemptsBelow, List.of(), List.of());
  }

  public Applicant with(Placement changed, int evictsBelow) {
    return new Applicant(changed, labels, size, evictsBelow, volumes, soleClaims);
  }

  /** How many times over {@code free} holds its scarcest request. */
  double shareOf(ToLongFunction<String> free) {
    double share = Survey.MOST_ON_A_NODE;
    for (int i = 0; i < size.size(); i++) {
      long asked = size.amountAt(i);
      share =
          asked == 0 ? share : Math.min(share, (double) free.applyAsLong(size.nameAt(i)) / asked);
    }
    return share;
  }

  /** Whether one such pod keeps no other from a node, but by the room that it takes. */
  boolean isUntied() {
    return !dependsOnOtherPods()
        && placement.antiAffinity().isEmpty()
        && placement.hostPorts().isEmpty()
        && soleClaims.isEmpty();
  }

  /** Whether it can tell nodes of one kind apart, by their names or their ports. */
  boolean tellsHostsApart() {
    return !placement.hostPorts().isEmpty()
        || Stream.concat(Stream.of(placement.selection()), volumes.stream())
            .flatMap(NodeSelector::requirements)
            .anyMatch(each -> NodeSelector.isPerHost(each.key()));
  }

  /** Whether the pods that exist can decide for it, and not only against it. */
  public boolean dependsOnOtherPods() {
    return !placement.podAffinity().isEmpty() || !placement.spread().isEmpty();
  }
}
