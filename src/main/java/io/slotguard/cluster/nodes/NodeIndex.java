package io.slotguard.cluster.nodes;

import io.slotguard.manifest.LabelSelector.Requirement;
import io.slotguard.pod.NodeSelector;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSet;
import org.pcollections.TreePSet;

/** The names of the nodes by label, so that a pod pinned to a few is never tried on the rest. */
record NodeIndex(TwoKeyMap<PSet<String>> byLabel) {
  static final NodeIndex NONE = new NodeIndex(new TwoKeyMap<>(TreePSet.empty()));

  NodeIndex counting(@Nullable Node node, int change) {
    if (node == null) {
      return this;
    }
    UnaryOperator<PSet<String>> edit =
        names -> change > 0 ? names.plus(node.name()) : names.minus(node.name());
    TwoKeyMap<PSet<String>> next = byLabel;
    for (Map.Entry<String, String> label : node.labels().entrySet()) {
      next = next.changing(label.getKey(), label.getValue(), edit);
    }
    return new NodeIndex(next);
  }

  /** For each term, the label that fewest nodes have. Null where a term lists no label's values. */
  @Nullable Set<Requirement> narrowest(NodeSelector selector) {
    Set<Requirement> narrowest = new LinkedHashSet<>();
    for (List<Requirement> term : selector.terms()) {
      Requirement rarest = null;
      for (Requirement each : term) {
        boolean listsValues = each.operator().equals("In") && !each.key().equals(NodeSelector.NAME);
        rarest = listsValues && (rarest == null || count(each) < count(rarest)) ? each : rarest;
      }
      if (rarest == null) {
        return null;
      }
      narrowest.add(rarest);
    }
    return narrowest;
  }

  long count(Requirement listed) {
    return listed.values().stream().mapToLong(each -> byLabel.get(listed.key(), each).size()).sum();
  }

  /**
   * A stream that is flattened twice is read to its end, however few of its items are asked for.
   */
  Stream<String> names(Set<Requirement> listed) {
    List<PSet<String>> sets = new ArrayList<>();
    for (Requirement label : listed) {
      label.values().forEach(each -> sets.add(byLabel.get(label.key(), each)));
    }
    return sets.size() == 1 ? sets.get(0).stream() : sets.stream().flatMap(Set::stream).distinct();
  }
}
