package io.slotguard.placement;

import io.slotguard.cluster.nodes.Node;
import io.slotguard.cluster.nodes.Nodes;
import io.slotguard.manifest.LabelSelector.Requirement;
import io.slotguard.manifest.Resources;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster's own nodes show of the machine types that a pool may bring.
 *
 * @param largest the most of each resource that a node of those types has
 * @param isWhole whether every type has a node
 */
record MachineTypes(Resources largest, boolean isWhole) {
  private static final String AWS = "karpenter.k8s.aws/instance-";

  /** Null where a way leaves the type open, or no node is of a type that they list. */
  static @Nullable MachineTypes of(List<List<Requirement>> ways, Nodes nodes) {
    Set<String> types = new TreeSet<>();
    for (List<Requirement> way : ways) {
      List<String> listed = listedBy(way);
      if (listed == null) {
        return null;
      }
      types.addAll(listed);
    }
    List<Resources> seen =
        types.stream()
            .flatMap(
                type ->
                    nodes
                        .labelled(Node.TYPE_LABEL, type)
                        .filter(Node::provesType)
                        .map(Node::allocatable)
                        .reduce(Resources::max)
                        .stream())
            .toList();
    return seen.stream()
        .reduce(Resources::max)
        .map(largest -> new MachineTypes(largest, seen.size() == types.size()))
        .orElse(null);
  }

  /** By name, or by family and size as AWS names them. */
  static @Nullable List<String> listedBy(List<Requirement> way) {
    List<String> named = PoolLabels.listedValues(PoolLabels.on(Node.TYPE_LABEL, way));
    List<String> families = PoolLabels.listedValues(PoolLabels.on(AWS + "family", way));
    List<String> sizes = PoolLabels.listedValues(PoolLabels.on(AWS + "size", way));
    return named != null || families == null || sizes == null
        ? named
        : families.stream()
            .flatMap(family -> sizes.stream().map(size -> family + "." + size))
            .toList();
  }

  /** A node's disk, pod count and huge pages come from its settings, and not from its type. */
  long bound(String resource) {
    boolean isOfTheType =
        resource.equals(Resources.CPU)
            || resource.equals(Resources.MEMORY)
            || resource.contains("/");
    return isOfTheType ? largest.get(resource) : DomainCapacity.UNLIMITED;
  }
}
