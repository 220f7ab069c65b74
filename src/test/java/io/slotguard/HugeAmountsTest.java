package io.slotguard;

import static io.slotguard.testing.Manifests.deployment;
import static io.slotguard.testing.Manifests.edit;
import static io.slotguard.testing.Manifests.sessionJob;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Amounts far past any cluster are answered by arithmetic, and none wraps round to a small one. */
class HugeAmountsTest {
  private static final Path CLUSTER = Path.of("src/test/resources/fuzz/cluster.yaml");
  private static final String CONTAINER = "/spec/podTemplate/spec/%s=[{name: a, resources: %s}]";
  private static final List<String> COUNTS =
      List.of("32768", "1000000", "2147483647", "2147483648", "4294967298", "9223372036854775807");
  private static final List<String> SIZES =
      List.of(
          "'4611686018427387904'",
          "'9223372036854775807'",
          "'9223372036854775808'",
          "'18446744075857035264'",
          "'1e30'");
  private static final List<String> CORES = List.of("1e9", "9223372036854775", "1e19", "1e308");

  @TempDir Path folder;

  static Stream<JsonNode> hugeJobs() {
    List<JsonNode> bases =
        List.of(
            deployment("huge", 2),
            deployment("huge", 2, "/spec/mode=standalone", "/spec/flinkVersion=v2_1"));
    return Stream.of(
            edits("/spec/job/parallelism=%s", COUNTS),
            edits("/spec/taskManager/replicas=%s", COUNTS),
            edits("/spec/jobManager/replicas=%s", COUNTS),
            edits("graph:=vertices: [{name: a, parallelism: %s}]", COUNTS),
            edits("graph:={parallelism: %s, vertices: [{name: a}]}", COUNTS),
            edits("/spec/taskManager/resource/memory=%s", SIZES),
            edits("/spec/jobManager/resource/memory=%s", SIZES),
            edits("conf:taskmanager.memory.managed.size=%s", SIZES),
            edits("conf:taskmanager.memory.jvm-metaspace.size=%s", SIZES),
            edits("conf:jobmanager.memory.off-heap.size=%s", SIZES),
            edits(CONTAINER.formatted("containers", "{requests: {memory: %s}}"), SIZES),
            edits(CONTAINER.formatted("initContainers", "{limits: {memory: %s}}"), SIZES),
            edits("/spec/taskManager/resource/cpu=%s", CORES),
            edits("/spec/jobManager/resource/cpu=%s", CORES),
            edits(CONTAINER.formatted("containers", "{requests: {cpu: %s}}"), CORES))
        .flatMap(edits -> edits)
        .flatMap(edit -> bases.stream().map(base -> edit(base.deepCopy(), edit)));
  }

  static Stream<JsonNode> hugeSessionJobs() {
    return COUNTS.stream()
        .map(count -> sessionJob("huge", "session", 1, "/spec/job/parallelism=" + count));
  }

  private static Stream<String> edits(String pattern, List<String> values) {
    return values.stream().map(pattern::formatted);
  }

  @ParameterizedTest
  @MethodSource({"hugeJobs", "hugeSessionJobs"})
  void noneIsAdmittedToASmallCluster(JsonNode manifest) throws IOException {
    Path file = write(manifest);
    for (Cli.Result result :
        List.of(
            Cli.run("check", file, "--cluster", CLUSTER, "-o", "json"),
            Cli.run("explain", file, "--cluster", CLUSTER))) {
      assertThat(result.exitCode()).as(result.out() + result.err()).isEqualTo(1);
      assertSound(result);
    }
  }

  @ParameterizedTest
  @MethodSource({"hugeJobs", "hugeSessionJobs"})
  void oneThatIsAlreadyStoredIsAudited(JsonNode manifest) throws IOException {
    Cli.Result result = Cli.run("audit", "--cluster", CLUSTER, "--cluster", write(manifest));
    assertThat(result.exitCode()).as(result.out() + result.err()).isEqualTo(1);
    assertSound(result);
  }

  @Test
  void aMillionTaskManagersAreCountedExactly() throws IOException {
    JsonNode cluster =
        deployment(
            "huge", 1, "/spec/job=null", "/spec/mode=standalone", "/spec/taskManager/replicas=1e6");
    JsonNode demand = Cli.run("check", write(cluster), "-o", "json").only().path("demand");
    assertThat(demand.path("taskManagers").asLong()).isEqualTo(1_000_000);
    assertThat(demand.at("/total/requests/cpu").asLong()).isEqualTo(1_000_001_000);
    assertThat(demand.at("/total/requests/memory").asLong()).isEqualTo(2_000_001L << 30);
  }

  @Test
  void aTotalPastTheLargestLongStaysThere() throws IOException {
    JsonNode job = deployment("huge", 32_768, "/spec/taskManager/resource/memory=1048576g");
    JsonNode demand = Cli.run("check", write(job), "-o", "json").only().path("demand");
    assertThat(demand.path("taskManagers").asLong()).isEqualTo(16_384);
    assertThat(demand.at("/total/requests/memory").asLong()).isEqualTo(Long.MAX_VALUE);
  }

  private Path write(JsonNode manifest) throws IOException {
    return Files.writeString(folder.resolve("huge.json"), manifest.toString());
  }

  private static void assertSound(Cli.Result result) {
    assertThat(result.out() + result.err())
        .doesNotContain("failed inside slotguard", "Exception")
        .doesNotContainPattern("[\\s(]-\\d");
  }
}
