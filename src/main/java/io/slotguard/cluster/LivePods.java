package io.slotguard.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One namespace's pods, counted by Flink cluster and by shape. */
final class LivePods {
  /** A pod and its node; the node is empty until it is bound. */
  record Bound(LivePod pod, String node) {}

  private static final class Replicas {
    final LivePod pod;
    long count;

    Replicas(LivePod pod) {
      this.pod = pod;
    }
  }

  private final Map<String, Bound> byName = new HashMap<>();
  private final Map<String, Map<LivePod, Replicas>> byApp = new HashMap<>();

  @Nullable Bound get(String name) {
    return byName.get(name);
  }

  Bound add(String name, LivePod pod, String node) {
    Replicas replicas =
        byApp
            .computeIfAbsent(pod.app(), unused -> new LinkedHashMap<>(2))
            .computeIfAbsent(pod, Replicas::new);
    replicas.count++;
    Bound bound = new Bound(replicas.pod, node.intern());
    byName.put(name, bound);
    return bound;
  }

  void remove(String name) {
    LivePod pod = requireNonNull(byName.remove(name)).pod();
    Map<LivePod, Replicas> ofApp = requireNonNull(byApp.get(pod.app()));
    if (--requireNonNull(ofApp.get(pod)).count == 0) {
      ofApp.remove(pod);
      if (ofApp.isEmpty()) {
        byApp.remove(pod.app());
      }
    }
  }

  boolean isEmpty() {
    return byName.isEmpty();
  }

  int size() {
    return byName.size();
  }

  /** The pods of one Flink cluster; with an empty name, those of none. */
  Footprint of(String app, int slotsEach) {
    List<PodGroup> groups = new ArrayList<>();
    for (Replicas replicas : byApp.getOrDefault(app, Map.of()).values()) {
      LivePod pod = replicas.pod;
      if (pod.charged()) {
        groups.add(
            new PodGroup(
                pod.traits(),
                pod.requests(),
                pod.limits(),
                replicas.count,
                pod.isTaskManager() ? slotsEach : 0));
      }
    }
    return groups.isEmpty() ? Footprint.NONE : new Footprint(groups);
  }
}
