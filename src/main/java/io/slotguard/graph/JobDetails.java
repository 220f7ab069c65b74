package io.slotguard.graph;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.graph.ExtractedGraph.Exchange;
import io.slotguard.graph.ExtractedGraph.Input;
import io.slotguard.graph.ExtractedGraph.Vertex;
import io.slotguard.manifest.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the reply to {@code GET /jobs/ID}.
 *
 * @param requirements the reply to {@code GET /jobs/ID/resource-requirements}, or a missing node
 */
record JobDetails(RestReply reply, JsonNode requirements) {
  private static final Set<String> POINTWISE_STRATEGIES = Set.of("FORWARD", "RESCALE");

  ExtractedGraph graph() {
    JsonNode job = reply.body();
    requireJobDetails(job);
    Map<String, JsonNode> planNodes = new HashMap<>();
    job.path("plan").path("nodes").forEach(node -> planNodes.put(node.path("id").asText(), node));
    Set<String> ids = new HashSet<>();
    job.path("vertices").forEach(vertex -> ids.add(vertex.path("id").asText()));
    if (ids.size() != job.path("vertices").size()) {
      throw reply.refusal("vertices: each needs an id of its own");
    }

    List<Vertex> vertices = new ArrayList<>();
    for (JsonNode vertex : job.path("vertices")) {
      String field = "vertices[" + vertices.size() + "].";
      String id = text(vertex, field, "id");
      Integer wanted = figure(requirements.path(id).path("parallelism"), field, "upperBound");
      if (!vertex.has("parallelism")) {
        throw reply.refusal(field + "parallelism is missing");
      }
      vertices.add(
          new Vertex(
              id,
              text(vertex, field, "name"),
              wanted == null ? figure(vertex, field, "parallelism") : wanted,
              figure(vertex, field, "maxParallelism"),
              text(vertex, field, "slotSharingGroupId"),
              planNodes.containsKey(id) ? inputs(planNodes.get(id), ids) : List.of()));
    }
    boolean batch =
        job.path("job-type").asText(job.path("plan").path("type").asText()).equals("BATCH");
    return new ExtractedGraph(null, batch, GroupNames.replaceIds(vertices, batch));
  }

  private void requireJobDetails(JsonNode job) {
    if (job.has("errors")) {
      throw reply.refusal("Flink answered with an error: " + reply.error());
    }
    JsonNode vertices = job.path("vertices");
    if (!vertices.isArray()) {
      throw reply.refusal(
          job.has("nodes") || job.has("plan")
              ? "this is a plan, and a plan has no slot sharing groups, so it cannot tell how many"
                  + " slots the job needs: give the reply to GET /jobs/ID, or use --jar"
              : "not the reply to Flink's GET /jobs/ID: it has no list of vertices");
    }
    if (vertices.isEmpty()) {
      throw reply.refusal(
          "the job, in state %s, shows no vertices yet: ask again when it runs, or use --jar"
              .formatted(Text.echo(job.path("state").asText("unknown"))));
    }
    if (!vertices.path(0).has("slotSharingGroupId")) {
      throw reply.refusal(
          "vertices[0].slotSharingGroupId is missing: this Flink does not show slot sharing"
              + " groups, so its reply cannot tell how many slots the job needs; use --jar");
    }
  }

  private List<Input> inputs(JsonNode planNode, Set<String> ids) {
    List<Input> inputs = new ArrayList<>();
    for (JsonNode input : planNode.path("inputs")) {
      String field = "plan: an input of " + Text.echo(planNode.path("id").asText()) + ": ";
      String producer = text(input, field, "id");
      Exchange exchange = Exchange.ofPartitionType(text(input, field, "exchange"));
      if (exchange == null) {
        throw reply.refusal(
            field + "unknown exchange " + Text.quoted(input.path("exchange").asText()));
      }
      if (!ids.contains(producer)) {
        throw reply.refusal(field + "no vertex has the id " + Text.echo(producer));
      }
      boolean pointwise = POINTWISE_STRATEGIES.contains(input.path("ship_strategy").asText());
      inputs.add(new Input(producer, exchange, pointwise));
    }
    return inputs;
  }

  private String text(JsonNode parent, String field, String key) {
    if (!parent.path(key).isTextual()) {
      throw reply.refusal(field + key + " is missing, or is not text");
    }
    return parent.path(key).asText();
  }

  /** Flink writes -1 for what it has yet to decide. */
  private @Nullable Integer figure(JsonNode parent, String field, String key) {
    if (!parent.has(key)) {
      return null;
    }
    String value = parent.path(key).asText();
    if (!value.matches("-1|[1-9]\\d{0,8}(\\.0)?")) {
      throw reply.refusal(
          field + key + " must be a whole number above 0, not " + Text.quoted(value));
    }
    return value.equals("-1") ? null : (int) Double.parseDouble(value);
  }
}
