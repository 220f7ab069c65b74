package io.slotguard.cluster;

import static java.util.Objects.requireNonNull;

import io.slotguard.manifest.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One node with the pods bound to it. Pods can be seen before their node is. */
public final class NodeUse {
  private static final Resources ONE_POD = Resources.of(Resources.PODS, 1);

  /** A node written by hand may leave out its pod count; a real one never does. */
  private static final Resources ANY_NUMBER_OF_PODS =
      Resources.of(Resources.PODS, Integer.MAX_VALUE);

  final String name;
  @Nullable Node node;

  /** The key that {@link Nodes} orders by; it changes only while the node is out of that order. */
  long freeCpu;

  private final List<LivePod> residents = new ArrayList<>();
  private final Tally used = new Tally();
  private Resources free = Resources.NONE;
  private volatile @Nullable Resources whenEmpty;
  private int guardedResidents;

  NodeUse(String name) {
    this.name = name;
  }

  public Node node() {
    return requireNonNull(node);
  }

  /** A pod's requests, with the place that it takes in the pod count. */
  public static Resources footing(Resources requests) {
    return requests.plus(ONE_POD);
  }

  /** What the node has with only its DaemonSet pods, which always come back. */
  public Resources whenEmpty() {
    Resources known = whenEmpty;
    if (known == null) {
      known = allocatable().minus(requestsOf(LivePod::isDaemon));
      whenEmpty = known;
    }
    return known;
  }

  /** What is free, counting as free the pods that {@code owner} would replace. */
  public Resources freeFor(PodOwner owner) {
    return owner.apps().isEmpty()
        ? free
        : allocatable().minus(used.without(requestsOf(owner::owns)));
  }

  /** Whether required anti-affinity, the pod's or a resident's, keeps it off this node. */
  public boolean repels(
      AdmittedPod pod, PodOwner owner, Function<String, Map<String, String>> namespaceLabels) {
    if (guardedResidents == 0 && pod.placement().antiAffinity().isEmpty()) {
      return false;
    }
    String home = owner.namespace();
    return residents.stream()
        .filter(resident -> !owner.owns(resident))
        .anyMatch(
            resident ->
                pod.placement().antiAffinity().stream()
                        .anyMatch(
                            term ->
                                term.matches(
                                    home,
                                    resident.namespace(),
                                    namespaceLabels.apply(resident.namespace()),
                                    resident.labels()))
                    || resident.antiAffinity().stream()
                        .anyMatch(
                            term ->
                                term.matches(
                                    resident.namespace(),
                                    home,
                                    namespaceLabels.apply(home),
                                    pod.labels())));
  }

  public boolean hostsPriorityBelow(int priority) {
    return residents.stream().anyMatch(resident -> resident.priority() < priority);
  }

  void add(LivePod pod) {
    residents.add(pod);
    used.add(footing(pod.requests()));
    guardedResidents += pod.antiAffinity().isEmpty() ? 0 : 1;
  }

  void remove(LivePod pod) {
    residents.remove(pod);
    used.subtract(footing(pod.requests()));
    guardedResidents -= pod.antiAffinity().isEmpty() ? 0 : 1;
  }

  boolean isUnused() {
    return node == null && residents.isEmpty();
  }

  void refresh() {
    whenEmpty = null;
    free = node == null ? Resources.NONE : allocatable().minus(used.total());
    freeCpu = free.get(Resources.CPU);
  }

  private Resources allocatable() {
    return ANY_NUMBER_OF_PODS.overriddenBy(node().allocatable());
  }

  private Resources requestsOf(Predicate<LivePod> selected) {
    Resources requests = Resources.NONE;
    for (LivePod resident : residents) {
      if (selected.test(resident)) {
        requests = requests.plus(footing(resident.requests()));
      }
    }
    return requests;
  }
}
