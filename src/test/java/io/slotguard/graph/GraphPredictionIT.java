package io.slotguard.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.slotguard.testing.Command;
import io.slotguard.testing.Command.Result;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An extracted graph, put in the annotation, predicts the slots that the job takes on Flink. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class GraphPredictionIT {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Command SLOTGUARD = Command.of("bin/slotguard");

  @TempDir Path folder;
  private Process cluster;
  private String address;

  @AfterEach
  void stopCluster() {
    if (cluster != null) {
      cluster.destroyForcibly().onExit().join();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {GraphFixtures.FLINK_1, GraphFixtures.FLINK_2})
  void predictsTheSlotsThatTheJarTakes(String version) throws IOException {
    Path jar = GraphFixtures.sampleJar(folder);
    Result extracted =
        SLOTGUARD
            .with("graph", "--jar", jar, "--classpath", jars(version), "--", "two-sources")
            .run();
    String graph = extracted.orFail();
    assertThat(graph).doesNotContain("chatter");
    assertThat(extracted.err()).contains("running the main of", "Flink " + version);
    assertThat(JSON.readTree(graph).findValuesAsText("slotSharingGroup"))
        .containsOnly("orders", "payments", "heavy");

    startCluster(version, jar, "Default", 32);
    int takenBefore = 0;
    for (int parallelism : new int[] {3, 6}) {
      String job = run(parallelism);
      JsonNode overview = get("/overview");
      int taken =
          overview.path("slots-total").asInt()
              - overview.path("slots-available").asInt()
              - takenBefore;
      takenBefore += taken;

      assertThat(predictedSlots(graph, version, parallelism)).isEqualTo(taken);
      String running = SLOTGUARD.with("graph", "--rest", address + job).run().orFail();
      assertThat(predictedSlots(running, version, parallelism)).isEqualTo(taken);
      assertThat(get(job).path("vertices").findValuesAsText("id"))
          .containsExactlyInAnyOrderElementsOf(
              JSON.readTree(graph)
                  .path("vertices")
                  .valueStream()
                  .map(vertex -> vertex.path("id").asText())
                  .toList());
    }
    assertThat(takenBefore).isEqualTo(10 + 15);
  }

  @Test
  void readsWhatAScaledDownAdaptiveJobWants() throws IOException {
    startCluster(GraphFixtures.FLINK_1, GraphFixtures.sampleJar(folder), "Adaptive", 5);
    run(3);

    String graph = SLOTGUARD.with("graph", "--rest", address).run().orFail();

    assertThat(predictedSlots(graph, GraphFixtures.FLINK_1, 3)).isEqualTo(10);
  }

  private static int predictedSlots(String graph, String version, int parallelism)
      throws IOException {
    String manifest =
        """
        apiVersion: flink.apache.org/v1beta1
        kind: FlinkDeployment
        metadata:
          name: sample
          annotations:
            slotguard.io/job-graph: |
        %s
        spec:
          flinkVersion: %s
          jobManager: {resource: {cpu: 1, memory: 2g}}
          taskManager: {resource: {cpu: 1, memory: 2g}}
          job: {jarURI: "local:///sample.jar", parallelism: %d}
        """
            .formatted(graph.indent(6), version.startsWith("1.") ? "v1_20" : "v2_3", parallelism);
    String report = SLOTGUARD.with("check", "-", "-o", "json").input(manifest).run().orFail();
    return JSON.readTree(report).at("/results/0/demand/slotsWanted").asInt();
  }

  private void startCluster(String version, Path jar, String scheduler, int slots)
      throws IOException {
    cluster =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                jars(version) + ":target/test-classes",
                SampleCluster.class.getName(),
                jar.toString(),
                scheduler,
                Integer.toString(slots))
            .redirectError(Redirect.INHERIT)
            .start();
    address = answer();
  }

  /** Returns the job's path in the REST API, once every task of it runs. */
  private String run(int parallelism) throws IOException {
    cluster.outputWriter(UTF_8).append(parallelism + "\n").flush();
    String job = "/jobs/" + answer();
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> assertThat(get(job).findValuesAsText("status")).containsOnly("RUNNING"));
    return job;
  }

  private String answer() {
    return cluster
        .inputReader(UTF_8)
        .lines()
        .filter(line -> line.startsWith(SampleCluster.ANSWER))
        .findFirst()
        .orElseThrow()
        .substring(SampleCluster.ANSWER.length());
  }

  private JsonNode get(String path) throws IOException {
    try (InputStream body = URI.create(address + path).toURL().openStream()) {
      return JSON.readTree(body);
    }
  }

  private static String jars(String version) throws IOException {
    return GraphFixtures.flinkHome(version) + "/lib/*";
  }
}
