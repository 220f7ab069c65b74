package io.slotguard.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.policy.Mode;
import io.slotguard.testing.Cli;
import io.slotguard.testing.Manifests;
import io.slotguard.testing.OneCoreJobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/**
 * Plants a marker in every free-text field of a made-up cluster, and looks for it in all that
 * slotguard gives out.
 */
class SecretsPropertyTest {
  private static final String MARKER = "sekret";
  private static final String DIGITS = "73914628";
  private static final List<String> WRAPPINGS =
      List.of(
          "%s",
          "jdbc:mysql://db/orders?x=%s",
          "CREATE TABLE t WITH ('a' = '%s'); INSERT INTO t SELECT 1",
          "pods \"a\" is forbidden: %s",
          "0/3 nodes are available: 3 Insufficient cpu. %s",
          "java.lang.OutOfMemoryError: Java heap space %s",
          "Failed to pull image %s",
          "a.b=%s; c");

  @TempDir Path folder;
  private Random random;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void noOutputRepeatsAMarker(int seed) throws IOException {
    random = new Random(seed * 7919L);
    ObjectNode stored = planted(OneCoreJobs.job("stored", 3));
    ObjectNode error =
        stored
            .objectNode()
            .put("type", random.nextBoolean() ? "org.apache.flink.util.FlinkException" : text())
            .put("message", text())
            .put("stackTrace", text());
    error.putObject("additionalMetadata").put("reason", text());
    ObjectNode status =
        stored
            .putObject("status")
            .put("lifecycleState", "DEPLOYED")
            .put("error", random.nextBoolean() ? error.toString() : text());
    status.putObject("jobStatus").put("state", "CREATED").put("jobName", text());
    status.putObject("clusterInfo").put("note", text());
    status
        .putObject("reconciliationStatus")
        .put("lastReconciledSpec", "{\"spec\":" + stored.path("spec") + "}");
    ObjectNode pod = (ObjectNode) Cli.parse(OneCoreJobs.pod("stored", "taskmanager", 1));
    pod.withObject("/metadata/annotations").put("note", text());
    pod.withObject("/spec/containers/0").putArray("args").add(text());
    pod.withObject("/status")
        .put("message", text())
        .withArray("conditions")
        .addObject()
        .put("type", "PodScheduled")
        .put("status", "False")
        .put("reason", "Unschedulable")
        .put("message", text());
    pod.withArray("/status/containerStatuses")
        .addObject()
        .put("name", "flink-main-container")
        .withObject("/state/waiting")
        .put("reason", "ErrImagePull")
        .put("message", text());
    JsonNode event =
        stored.objectNode().put("apiVersion", "v1").put("kind", "Event").put("message", text());
    JsonNode quota = Cli.parse(OneCoreJobs.quota(2 + random.nextInt(8)));
    Path cluster =
        Files.writeString(
            folder.resolve("cluster.yaml"), Manifests.stream(quota, stored, pod, event));
    ObjectNode job = planted(OneCoreJobs.job("orders", 2 + random.nextInt(8)));
    Path file =
        Files.writeString(
            folder.resolve("job.yaml"),
            random.nextBoolean()
                ? job.toPrettyString()
                : new Yaml().dumpAsMap(new Yaml().load(job.toString())) + "# " + text());

    List<String> commands =
        new ArrayList<>(
            List.of(
                "snapshot",
                "explain flinkdeployment/stored",
                "explain FILE",
                "check FILE --diff",
                "size FILE",
                "size FILE -o json"));
    Stream.of("text", "json", "sarif", "junit", "github", "markdown")
        .forEach(format -> commands.add("check FILE -o " + format));
    Stream.of("text", "json", "html", "csv", "markdown")
        .forEach(format -> commands.add("audit -o " + format));
    Stream.of("text", "json", "markdown").forEach(format -> commands.add("plan FILE -o " + format));
    commands.add("check FILE --fix -o json");
    for (String command : commands) {
      Cli.Result result =
          Cli.run(
              (Object[])
                  (command.replace("FILE", file.toString()) + " --cluster " + cluster).split(" "));
      assertThat(result.exitCode()).as(command + result.err()).isLessThan(2);
      assertThat(result.out() + result.err())
          .as(command)
          .isNotEmpty()
          .doesNotContainIgnoringCase(MARKER)
          .doesNotContain(DIGITS);
    }

    Replica replica = new Replica();
    Stream.of(quota, stored, pod).forEach(replica::store);
    ObjectNode annotations = replica.mutated(job).withObject("/metadata/annotations");
    annotations.remove("note");
    assertThat(replica.validate(job) + " " + annotations)
        .doesNotContainIgnoringCase(MARKER)
        .doesNotContain(DIGITS);

    Routes routes = new Routes(Mode.ENFORCE);
    List<String> log =
        logOf(
            () -> {
              Stream.of(Cli.parse(OneCoreJobs.quota(1)), stored, pod).forEach(routes::put);
              routes.validate(Routes.creation(job));
              routes.validate(Routes.update(stored, planted(OneCoreJobs.job("stored", 9))));
            });
    assertThat(log + " " + routes.published())
        .contains("\"event\":\"decision\"", "\"QuotaTooSmall\"", "\"PolicyReport\"")
        .doesNotContainIgnoringCase(MARKER)
        .doesNotContain(DIGITS);
  }

  private static List<String> logOf(Runnable work) {
    List<String> lines = new CopyOnWriteArrayList<>();
    Handler handler =
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord line) {
            lines.add(new SimpleFormatter().format(line));
          }
        };
    List<Logger> logs = Stream.of("", "slotguard.decisions").map(Logger::getLogger).toList();
    logs.forEach(log -> log.addHandler(handler));
    try {
      work.run();
    } finally {
      logs.forEach(log -> log.removeHandler(handler));
    }
    return lines;
  }

  private String text() {
    return WRAPPINGS.get(random.nextInt(WRAPPINGS.size())).formatted(MARKER + random.nextInt(1000));
  }

  private ObjectNode planted(ObjectNode job) {
    job.withObject("/metadata/annotations").put("note", text());
    job.withObject("/spec/flinkConfiguration")
        .put("orders.login", text())
        .put("s3.access", text())
        .put("orders.pin", DIGITS);
    job.withObject("/spec/logConfiguration").put("log4j-console.properties", text());
    job.withObject("/spec/job")
        .put("jarURI", "https://" + MARKER + "@host/a.jar")
        .put("initialSavepointPath", text())
        .putArray("args")
        .add("-p")
        .add(DIGITS)
        .add(text())
        .add(
            random.nextBoolean()
                ? text()
                : "SET 'parallelism.default' = '9';\n" + WRAPPINGS.get(2).formatted(MARKER));
    ObjectNode container =
        job.withArray("/spec/podTemplate/spec/containers")
            .addObject()
            .put("name", "flink-main-container");
    container.putArray("env").addObject().put("name", "LOGIN").put("value", text());
    container.putArray("command").add(text());
    return job;
  }
}
