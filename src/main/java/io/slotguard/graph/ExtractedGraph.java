package io.slotguard.graph;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A job graph as the annotation declares it. What is null is left to the manifest.
 *
 * @param parallelism the execution environment's
 * @param vertices inputs first
 */
public record ExtractedGraph(@Nullable Integer parallelism, boolean batch, List<Vertex> vertices) {
  static final String DEFAULT_GROUP = "default";

  public ExtractedGraph {
    vertices = List.copyOf(vertices);
  }

  public record Vertex(
      String id,
      String name,
      @Nullable Integer parallelism,
      @Nullable Integer maxParallelism,
      String slotSharingGroup,
      List<Input> inputs) {

    public Vertex {
      inputs = List.copyOf(inputs);
    }
  }

  public record Input(String id, Exchange exchange, boolean pointwise) {}

  public enum Exchange {
    PIPELINED,
    BLOCKING,
    HYBRID;

    /** Reads Flink's ResultPartitionType, such as PIPELINED_BOUNDED or hybrid_full. */
    static @Nullable Exchange ofPartitionType(String type) {
      for (Exchange exchange : values()) {
        if (type.toUpperCase(Locale.ROOT).startsWith(exchange.name())) {
          return exchange;
        }
      }
      return null;
    }
  }

  /** The annotation shows a batch job only by an exchange that is not pipelined. */
  boolean hidesBatchMode() {
    return batch
        && vertices.stream()
            .flatMap(vertex -> vertex.inputs().stream())
            .allMatch(input -> input.exchange() == Exchange.PIPELINED);
  }
}
