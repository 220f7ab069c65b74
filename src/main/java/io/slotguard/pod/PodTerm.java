package io.slotguard.pod;

import io.slotguard.manifest.LabelSelector;
import io.slotguard.manifest.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A term of required pod affinity or anti-affinity. It selects pods in the listed or selected
 * namespaces, or else in its owner's.
 */
public record PodTerm(
    String topologyKey,
    LabelSelector pods,
    Set<String> namespaces,
    @Nullable LabelSelector namespaceSelector) {
  /** What a missing selector selects. */
  private static final LabelSelector NOTHING =
      new LabelSelector(List.of(new LabelSelector.Requirement("", "In", List.of())));

  static List<PodTerm> readAll(Value terms, Map<String, String> ownLabels) {

    return terms.items(term -> read(term, ownLabels));
  }

  private static PodTerm read(Value term, Map<String, String> ownLabels) {
    Value selector = term.get("namespaceSelector");
    return new PodTerm(
        term.get("topologyKey").text(),
        selector(term, ownLabels),
        new HashSet<>(term.get("namespaces").texts()),
        selector.isPresent() ? LabelSelector.read(selector) : null);
  }

  /** A term's or a spread constraint's selector, narrowed by the labels of its own pod. */
  static LabelSelector selector(Value term, Map<String, String> ownLabels) {
    Value selector = term.get("labelSelector");
    if (!selector.isPresent()) {
      return NOTHING;
    }
    List<LabelSelector.Requirement> requirements =
        new ArrayList<>(LabelSelector.read(selector).requirements());
    ownValues(term.get("matchLabelKeys"), "In", ownLabels).forEach(requirements::add);
    ownValues(term.get("mismatchLabelKeys"), "NotIn", ownLabels).forEach(requirements::add);
    return new LabelSelector(requirements);
  }

  public boolean staysInOwnNamespace() {
    return namespaces.isEmpty() && namespaceSelector == null;
  }

  public boolean reaches(
      String ownerNamespace, String namespace, Map<String, String> namespaceLabels) {
    return staysInOwnNamespace()
        ? namespace.equals(ownerNamespace)
        : namespaces.contains(namespace)
            || (namespaceSelector != null && namespaceSelector.matches(namespaceLabels));
  }

  int conditions() {
    return 1
        + pods.requirements().size()
        + (namespaceSelector == null ? 0 : namespaceSelector.requirements().size());
  }

  private static Stream<LabelSelector.Requirement> ownValues(
      Value keys, String operator, Map<String, String> labels) {
    return keys.texts().stream()
        .filter(labels::containsKey)
        .map(key -> new LabelSelector.Requirement(key, operator, List.of(labels.get(key))));
  }
}
