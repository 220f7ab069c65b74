package io.slotguard.cluster;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All nodes, those with the most free CPU first, so that a job which fits is placed in a few steps.
 */
final class Nodes {
  private final Map<String, NodeUse> byName = new HashMap<>();
  private final NavigableSet<NodeUse> roomiestFirst =
      new TreeSet<>(
          Comparator.<NodeUse>comparingLong(use -> -use.freeCpu).thenComparing(use -> use.name));
  private int showingAutoscaler;

  Collection<NodeUse> all() {
    return Collections.unmodifiableCollection(roomiestFirst);
  }

  boolean showAutoscaler() {
    return showingAutoscaler > 0;
  }

  /** Returns whether anything changed; most node updates are heartbeats. */
  boolean set(String name, @Nullable Node node) {
    NodeUse known = byName.get(name);
    if (Objects.equals(known == null ? null : known.node, node)) {
      return false;
    }
    change(
        name,
        use -> {
          showingAutoscaler +=
              (node != null && node.showsAutoscaler() ? 1 : 0)
                  - (use.node != null && use.node.showsAutoscaler() ? 1 : 0);
          use.node = node;
        });
    return true;
  }

  void bind(LivePods.Bound bound) {
    change(bound.node(), use -> use.add(bound.pod()));
  }

  void unbind(LivePods.Bound bound) {
    change(bound.node(), use -> use.remove(bound.pod()));
  }

  private void change(String name, Consumer<NodeUse> change) {
    if (name.isEmpty()) {
      return;
    }
    NodeUse use = byName.computeIfAbsent(name, NodeUse::new);
    roomiestFirst.remove(use);
    change.accept(use);
    use.refresh();
    if (use.node != null) {
      roomiestFirst.add(use);
    } else if (use.isUnused()) {
      byName.remove(name);
    }
  }
}
