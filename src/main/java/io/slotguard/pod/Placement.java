package io.slotguard.pod;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.manifest.InputLimits;
import io.slotguard.manifest.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where a pod may run.
 *
 * @param affinity required node affinity
 */
public record Placement(
    Map<String, String> nodeSelector,
    NodeSelector affinity,
    List<Toleration> tolerations,
    List<PodTerm> podAffinity,
    List<PodTerm> antiAffinity,
    List<Spread> spread,
    boolean hostNetwork,
    List<HostPort> hostPorts) {
  public static final String HOSTNAME = "kubernetes.io/hostname";
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

  private static final Placement ANYWHERE =
      new Placement(
          Map.of(), NodeSelector.ANY, List.of(), List.of(), List.of(), List.of(), false, List.of());

  public record Toleration(String key, String operator, String value, String effect) {
    public static Toleration of(Map<String, String> fields) {
      return new Toleration(
          fields.getOrDefault("key", ""),
          fields.getOrDefault("operator", ""),
          fields.getOrDefault("value", ""),
          fields.getOrDefault("effect", ""));
    }

    boolean tolerates(Taint taint) {
      return (effect.isEmpty() || effect.equals(taint.effect()))
          && (key.isEmpty() || key.equals(taint.key()))
          && ((!operator.isEmpty() && !operator.equals("Equal")) || value.equals(taint.value()));
    }
  }

  public static Placement read(Value spec, Map<String, String> labels) {
    return read(spec, labels, spec.get("hostNetwork").node().asBoolean());
  }

  /** For a spec whose own {@code hostNetwork} will be overwritten. */
  public static Placement read(Value spec, Map<String, String> labels, boolean hostNetwork) {
    Value affinity = spec.get("affinity");
    return new Placement(
        spec.get("nodeSelector").textMap(),
        NodeSelector.read(affinity.get("nodeAffinity").get(REQUIRED)),
        tolerations(spec.get("tolerations")),
        PodTerm.readAll(affinity.get("podAffinity").get(REQUIRED), labels),
        PodTerm.readAll(affinity.get("podAntiAffinity").get(REQUIRED), labels),
        Spread.readAll(spec.get("topologySpreadConstraints"), labels),
        hostNetwork,
        HostPort.readAll(spec, hostNetwork));
  }

  public static List<Toleration> tolerations(Value list) {
    return list.items(item -> Toleration.of(item.textMap()));
  }

  /** Whether any affinity term reaches into other namespaces, which a quota scope can select. */
  static boolean crossesNamespaces(Value spec) {
    JsonNode affinity = spec.get("affinity").node();
    return !affinity.isEmpty()
        && (affinity.findValue("namespaceSelector") != null
            || affinity.findValues("namespaces").stream().anyMatch(list -> !list.isEmpty()));
  }

  /** With more selectors, which win over its own, and more tolerations. */
  public Placement with(Map<String, String> moreSelectors, List<Toleration> moreTolerations) {

    if (moreSelectors.isEmpty() && moreTolerations.isEmpty()) {
      return this;
    }
    Map<String, String> selectors = new LinkedHashMap<>(nodeSelector);
    selectors.putAll(moreSelectors);
    return with(selectors, affinity, Stream.concat(tolerations.stream(), moreTolerations.stream()));
  }

  private Placement with(
      Map<String, String> labels, NodeSelector nodes, Stream<Toleration> taints) {
    return new Placement(
        labels, nodes, taints.toList(), podAffinity, antiAffinity, spread, hostNetwork, hostPorts);
  }

  /**
   * As much as is worth keeping of an existing pod's. A DaemonSet's pods each name their own node,
   * and every pod tolerates a node's ill health.
   */
  public Placement kept(boolean isDaemon) {
    Placement kept =
        with(
            nodeSelector,
            isDaemon ? NodeSelector.ANY : affinity,
            tolerations.stream().filter(each -> !each.key().startsWith("node.kubernetes.io/")));
    return isPastLimits() || kept.equals(ANYWHERE) ? ANYWHERE : kept;
  }

  /** Whether it has too many conditions to be tried on a large cluster within a review. */
  public boolean isPastLimits() {
    long onNodes =
        nodeSelector.size()
            + tolerations.size()
            + hostPorts.size()
            + affinity.requirements().count();
    int onPods =
        Stream.concat(podAffinity.stream(), antiAffinity.stream())
                .mapToInt(PodTerm::conditions)
                .sum()
            + spread.stream().mapToInt(each -> 1 + each.pods().requirements().size()).sum();
    return onNodes > InputLimits.NODE_CONDITIONS || onPods > InputLimits.POD_CONDITIONS;
  }

  /** The topology keys that a node must have. */
  public Stream<String> neededKeys() {
    return Stream.concat(
        podAffinity.stream().map(PodTerm::topologyKey), spread.stream().map(Spread::topologyKey));
  }

  /** All the topology keys that it names. */
  public Stream<String> topologyKeys() {
    return Stream.concat(neededKeys(), antiAffinity.stream().map(PodTerm::topologyKey));
  }

  /** Its selector and its affinity as one. */
  public NodeSelector selection() {
    return affinity.and(nodeSelector);
  }

  /** Whether it runs only on nodes with certain values of a label. */
  public boolean requires(String key) {
    return selection().terms().stream()
        .allMatch(
            term ->
                term.stream()
                    .anyMatch(each -> each.key().equals(key) && each.operator().equals("In")));
  }

  public boolean selects(String nodeName, Map<String, String> nodeLabels) {
    for (Map.Entry<String, String> label : nodeSelector.entrySet()) {
      if (!label.getValue().equals(nodeLabels.get(label.getKey()))) {
        return false;
      }
    }
    return affinity.matches(nodeName, nodeLabels);
  }

  /** Whether a host port keeps the two off one node. */
  public boolean sharesAPortWith(Placement other) {
    return hostPorts.stream()
        .anyMatch(port -> other.hostPorts.stream().anyMatch(port::clashesWith));
  }

  public boolean tolerates(Taint taint) {
    return tolerations.stream().anyMatch(each -> each.tolerates(taint));
  }
}
