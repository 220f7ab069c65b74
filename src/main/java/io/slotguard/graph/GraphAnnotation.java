package io.slotguard.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.slotguard.graph.ExtractedGraph.Input;
import io.slotguard.graph.ExtractedGraph.Vertex;
import io.slotguard.manifest.Text;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Writes the annotation's value: JSON, and so YAML too, with a vertex a line for clean diffs. */
public final class GraphAnnotation {
  /** SQL names a vertex after its whole statement. The id is what identifies it. */
  private static final int LONGEST_NAME = 120;

  private static final int KUBERNETES_ANNOTATION_BYTES = 256 * 1024;

  private GraphAnnotation() {}

  public static String write(ExtractedGraph graph, Consumer<String> notes) {
    String start =
        graph.parallelism() == null ? "{" : "{\"parallelism\": " + graph.parallelism() + ", ";
    String value =
        graph.vertices().stream()
            .map(vertex -> vertex(vertex, graph.batch()))
            .collect(joining(",\n  ", start + "\"vertices\": [\n  ", "]}"));
    if (graph.hidesBatchMode()) {
      notes.accept(
          "this is a batch job, which its graph does not show: set execution.runtime-mode: BATCH"
              + " in the manifest");
    }
    // kubectl apply keeps a second copy in its last-applied-configuration annotation.
    if (value.getBytes(UTF_8).length > KUBERNETES_ANNOTATION_BYTES / 2) {
      notes.accept(
          "the graph is large, and Kubernetes allows 256 KiB of annotations: use kubectl apply"
              + " --server-side, or keep only the widest vertex of each slot sharing group");
    }
    return value;
  }

  private static String vertex(Vertex vertex, boolean batch) {
    StringJoiner fields = new StringJoiner(", ", "{", "}");
    String name = vertex.name().isBlank() ? vertex.id() : vertex.name();
    fields.add("\"name\": " + quoted(Text.shortened(name, LONGEST_NAME)));
    fields.add("\"id\": " + quoted(vertex.id()));
    if (vertex.parallelism() != null) {
      fields.add("\"parallelism\": " + vertex.parallelism());
    }
    if (vertex.maxParallelism() != null) {
      fields.add("\"maxParallelism\": " + vertex.maxParallelism());
    }
    if (!vertex.slotSharingGroup().equals(ExtractedGraph.DEFAULT_GROUP)) {
      fields.add("\"slotSharingGroup\": " + quoted(vertex.slotSharingGroup()));
    }
    if (!vertex.inputs().isEmpty()) {
      fields.add(
          vertex.inputs().stream()
              .map(input -> input(input, batch))
              .collect(joining(", ", "\"inputs\": [", "]")));
    }
    return fields.toString();
  }

  /**
   * A streaming job's exchanges are left unsaid: the same code has blocking ones once a manifest
   * asks for batch mode.
   */
  private static String input(Input input, boolean batch) {
    StringJoiner fields = new StringJoiner(", ", "{", "}");
    fields.add("\"id\": " + quoted(input.id()));
    if (batch) {
      fields.add("\"exchange\": " + quoted(input.exchange().name().toLowerCase(Locale.ROOT)));
    }
    fields.add("\"distribution\": " + quoted(input.pointwise() ? "pointwise" : "all-to-all"));
    return fields.toString();
  }

  /** Also escapes what JSON allows raw but YAML or a terminal does not. */
  private static String quoted(String text) {
    String printable = Text.printable(text);
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character != printable.charAt(i) || character >= 0xfffe) {
        quoted.append("\\u%04x".formatted((int) character));
      } else {
        quoted.append(character == '"' || character == '\\' ? "\\" : "").append(character);
      }
    }
    return quoted.append('"').toString();
  }
}
