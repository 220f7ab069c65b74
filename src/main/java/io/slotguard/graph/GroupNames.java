package io.slotguard.graph;

import io.slotguard.graph.ExtractedGraph.Exchange;
import io.slotguard.graph.ExtractedGraph.Input;
import io.slotguard.graph.ExtractedGraph.Vertex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces the group ids of a running job, which are random, by names that are the same each time.
 */
final class GroupNames {
  private GroupNames() {}

  /**
   * In a batch job Flink splits the default group, giving each pipelined region its own id. Those
   * must not add up, so there the numbering starts afresh in each region.
   */
  static List<Vertex> replaceIds(List<Vertex> vertices, boolean batch) {
    Map<String, String> parents = batch ? regions(vertices) : Map.of();
    Map<String, Map<String, String>> namesByRegion = new HashMap<>();
    List<Vertex> named = new ArrayList<>();
    for (Vertex vertex : vertices) {
      Map<String, String> names =
          namesByRegion.computeIfAbsent(
              batch ? root(parents, vertex.id()) : "", unused -> new HashMap<>());
      String next = names.isEmpty() ? ExtractedGraph.DEFAULT_GROUP : "group-" + (names.size() + 1);
      named.add(
          new Vertex(
              vertex.id(),
              vertex.name(),
              vertex.parallelism(),
              vertex.maxParallelism(),
              names.computeIfAbsent(vertex.slotSharingGroup(), unused -> next),
              vertex.inputs()));
    }
    return named;
  }

  /** A union-find forest over the pipelined exchanges. A root has no entry. */
  private static Map<String, String> regions(List<Vertex> vertices) {
    Map<String, String> parents = new HashMap<>();
    for (Vertex vertex : vertices) {
      for (Input input : vertex.inputs()) {
        String consumer = root(parents, vertex.id());
        String producer = root(parents, input.id());
        if (input.exchange() == Exchange.PIPELINED && !consumer.equals(producer)) {
          parents.put(consumer, producer);
        }
      }
    }
    return parents;
  }

  private static String root(Map<String, String> parents, String id) {
    String current = id;
    for (String parent = parents.get(id); parent != null; parent = parents.get(current)) {
      String grandparent = parents.getOrDefault(parent, parent);
      parents.put(current, grandparent);
      current = grandparent;
    }
    return current;
  }
}
