package io.slotguard.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Cases with the answers that real Flink, its operator and Kubernetes gave. */
public final class Vectors {
  private Vectors() {}

  public static List<JsonNode> of(String name) {
    try (InputStream lines = Vectors.class.getResourceAsStream("/vectors/" + name + ".jsonl")) {
      return new String(lines.readAllBytes(), UTF_8).lines().map(Cli::parse).toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A slot case as a FlinkDeployment. */
  public static ObjectNode slotManifest(JsonNode vector, String flinkVersion) {
    ObjectNode manifest =
        (ObjectNode)
            Cli.parse(
                """
        {"apiVersion": "flink.apache.org/v1beta1", "kind": "FlinkDeployment", "metadata": {"name": "job"},
         "spec": {"jobManager": {"resource": {"cpu": 1, "memory": "2g"}}, "taskManager": {"resource": {"cpu": 1, "memory": "2g"}}}}""");
    manifest
        .withObject("/metadata/annotations")
        .put("slotguard.io/job-graph", vector.path("graph").toString());
    ObjectNode spec =
        manifest
            .withObject("/spec")
            .put("flinkVersion", flinkVersion)
            .put("mode", vector.path("mode").asText("native"));
    spec.set("flinkConfiguration", vector.path("flinkConfiguration"));
    spec.putObject("job").set("parallelism", vector.path("parallelism"));
    return manifest;
  }
}
