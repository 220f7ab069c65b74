package io.slotguard.pod;

import io.slotguard.manifest.LabelSelector;
import io.slotguard.manifest.LabelSelector.Requirement;
import io.slotguard.manifest.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The nodes that meet all the requirements of any one term. */
public record NodeSelector(List<List<Requirement>> terms) {
  /** The key of a requirement on a node's name. No label can have it. */
  public static final String NAME = "(metadata.name)";

  public static final NodeSelector ANY = new NodeSelector(List.of(List.of()));

  /** Reads required node affinity, of a pod or a volume. An empty term matches nothing. */
  public static NodeSelector read(Value selector) {
    List<Value> terms = selector.get("nodeSelectorTerms").items();
    return terms.isEmpty()
        ? ANY
        : new NodeSelector(
            terms.stream().map(NodeSelector::term).filter(term -> !term.isEmpty()).toList());
  }

  /** Those of them that also have these labels. */
  public NodeSelector and(Map<String, String> labels) {
    return and(LabelSelector.of(labels).requirements());
  }

  public NodeSelector and(List<Requirement> more) {
    return new NodeSelector(
        terms.equals(ANY.terms)
            ? List.of(more)
            : terms.stream()
                .map(term -> Stream.concat(more.stream(), term.stream()).toList())
                .toList());
  }

  /** Whether it requires nothing. */
  public boolean isEmpty() {
    return terms.contains(List.of());
  }

  public Stream<Requirement> requirements() {
    return terms.stream().flatMap(List::stream);
  }

  public boolean matches(String name, Map<String, String> labels) {
    Predicate<Requirement> holds =
        each -> each.holdsFor(each.key().equals(NAME) ? name : labels.get(each.key()));
    return isEmpty() || terms.stream().anyMatch(term -> term.stream().allMatch(holds));
  }

  /** Whether a key has a value of its own on every node. */
  public static boolean isPerHost(String key) {
    return key.equals(NAME) || key.equals(Placement.HOSTNAME);
  }

  private static List<Requirement> term(Value term) {
    return Stream.concat(
            term.get("matchExpressions").items().stream().map(Requirement::read),
            term.get("matchFields").items().stream()
                .map(Requirement::read)
                .map(
                    field ->
                        new Requirement("(" + field.key() + ")", field.operator(), field.values())))
        .toList();
  }
}
