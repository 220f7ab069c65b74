package io.slotguard.load;

import static io.slotguard.testing.Manifests.deployment;
import static io.slotguard.testing.Manifests.yaml;
import static io.slotguard.testing.RunningJobs.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.slotguard.testing.Cli;
import io.slotguard.testing.Command;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Real Flink under a steady load, its own reporter and a real Prometheus, before and after {@code
 * size --write}.
 */
@Tag("slow")
class RightSizedFlinkIT {
  private static final int RATE = 2000;

  private final Path folder = Scratch.folder("right-size");
  private final List<Process> processes = new ArrayList<>();
  private final int restPort = Scratch.freePort();
  private final int rpcPort = Scratch.freePort();
  private final int metricsPort = Scratch.freePort();
  private Path home;

  @AfterEach
  void stop() {
    processes.forEach(RightSizedFlinkIT::end);
  }

  @Test
  void anOversizedJobIsCutByAThirdAndKeepsItsRate() throws Exception {
    Path bin =
        Path.of(ControlPlane.orSkip(Command.of("scripts/install-flink").run()).strip(), "bin");
    home =
        Path.of(
            Command.of(bin.resolve("python"), bin.resolve("find_flink_home.py"))
                .run()
                .orFail()
                .strip());
    Path manifest =
        file(
            folder,
            deployment(
                "orders",
                2,
                "/spec/flinkVersion=v2_1",
                "/spec/taskManager/resource={cpu: 2, memory: 3g}"));
    JsonNode before =
        Cli.run("check", manifest, "-o", "json").only().at("/demand/taskManagerPod/requests");
    start(
        "jobmanager",
        Map.of("jobmanager.memory.process.size", "800m"),
        "bash",
        home.resolve("bin/jobmanager.sh"),
        "start-foreground");
    String scrape =
        "{global: {scrape_interval: 1s}, scrape_configs: [{job_name: flink, static_configs: [{targets: ['127.0.0.1:%d'], labels: {namespace: default, pod: orders-taskmanager-1-1}}]}]}";
    try (RealPrometheus prometheus = RealPrometheus.start(folder, scrape.formatted(metricsPort))) {
      Process taskManager = run(manifest, 20);
      Cli.Result size =
          Cli.run(
              "size",
              manifest,
              "--write",
              "--prometheus",
              prometheus.url(),
              "--history",
              "16s",
              "--least-history",
              "12s");
      assertThat(size.exitCode()).as(size.err()).isZero();
      JsonNode after =
          Cli.run("check", manifest, "-o", "json").only().at("/demand/taskManagerPod/requests");
      for (String resource : List.of("cpu", "memory")) {
        assertThat(after.path(resource).asLong())
            .as(size.out())
            .isLessThanOrEqualTo(before.path(resource).asLong() * 2 / 3);
      }
      HttpClient.newHttpClient()
          .send(
              HttpRequest.newBuilder(URI.create(rest("/jobs/" + runningJob())))
                  .method("PATCH", HttpRequest.BodyPublishers.noBody())
                  .build(),
              HttpResponse.BodyHandlers.discarding());
      await().until(() -> runningJob().equals("none"));
      end(taskManager);
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> get("/taskmanagers").path("taskmanagers").isEmpty());

      Process smaller = run(manifest, 8);
      // No container limits its CPU here, so what it takes is compared with the new request.
      Duration cpu = cpuOf(smaller);
      long records = records();
      long start = System.nanoTime();
      awaitRecords(records + 15L * RATE);
      double seconds = (System.nanoTime() - start) / 1e9;
      assertThat((records() - records) / seconds).isGreaterThan(0.8 * RATE);
      assertThat(cpuOf(smaller).minus(cpu).toMillis() / seconds)
          .isLessThan(after.path("cpu").asDouble());
      assertThat(get("/jobs/" + runningJob() + "/metrics?get=numRestarts").at("/0/value").asText())
          .isEqualTo("0");
    }
  }

  /**
   * Starts a TaskManager of the manifest's size and the job, and waits for so many seconds' worth
   * of records.
   */
  private Process run(Path manifest, int seconds) throws IOException {
    JsonNode demand = Cli.run("check", manifest, "-o", "json").only().path("demand");
    Map<String, Object> settings = new TreeMap<>();
    yaml(Scratch.read(manifest))
        .at("/spec/flinkConfiguration")
        .forEachEntry((key, value) -> settings.put(key, value.asText()));
    settings.put(
        "taskmanager.memory.process.size",
        demand.at("/taskManagerPod/requests/memory").asText() + "b");
    settings.put(
        "metrics.reporter.prom.factory.class",
        "org.apache.flink.metrics.prometheus.PrometheusReporterFactory");
    settings.put("metrics.reporter.prom.port", "'" + metricsPort + "'");
    // The heap's saw-tooth must be shortened with the history.
    settings.put("env.java.opts.taskmanager", "-Xmn32m");
    Process taskManager =
        start(
            "taskmanager-" + seconds,
            settings,
            "bash",
            home.resolve("bin/taskmanager.sh"),
            "start-foreground");
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> get("/overview").path("slots-available").asInt() >= 2);
    start(
        "client",
        Map.of("parallelism.default", 2, "execution.target", "remote"),
        Path.of(System.getProperty("java.home"), "bin/java"),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        home + "/lib/*",
        "src/test/flink/recipes/SteadyJob.java",
        RATE);
    awaitRecords((long) seconds * RATE);
    return taskManager;
  }

  private Process start(String name, Map<String, Object> own, Object... command)
      throws IOException {
    Map<String, Object> settings = new TreeMap<>(own);
    Stream.of(
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host",
            "rest.address",
            "rest.bind-address")
        .forEach(key -> settings.put(key, "127.0.0.1"));
    settings.putAll(
        Map.of(
            "jobmanager.rpc.port",
            rpcPort,
            "rest.port",
            restPort,
            "metrics.fetcher.update-interval",
            "200ms",
            "heartbeat.interval",
            "1s",
            "io.tmp.dirs",
            folder,
            "env.pid.dir",
            folder,
            "env.java.opts.all",
            "-XX:TieredStopAtLevel=1"));
    Path configuration = Files.createDirectories(folder.resolve(name));
    Scratch.write(
        configuration.resolve("config.yaml"),
        settings.entrySet().stream()
            .map(each -> each.getKey() + ": " + each.getValue() + "\n")
            .collect(joining()));
    Process process =
        Command.of(command)
            .environment("FLINK_CONF_DIR", configuration)
            .environment("FLINK_LOG_DIR", configuration)
            .builder()
            .redirectErrorStream(true)
            .redirectOutput(configuration.resolve("out.log").toFile())
            .start();
    processes.add(process);
    return process;
  }

  private void awaitRecords(long count) {
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(500))
        .until(() -> records() >= count);
  }

  private long records() {
    return get("/jobs/" + runningJob()).at("/vertices/1/metrics/read-records").asLong();
  }

  private String runningJob() {
    return get("/jobs")
        .path("jobs")
        .valueStream()
        .filter(job -> job.path("status").asText().equals("RUNNING"))
        .map(job -> job.path("id").asText())
        .findFirst()
        .orElse("none");
  }

  private String rest(String path) {
    return "http://127.0.0.1:" + restPort + path;
  }

  private JsonNode get(String path) {
    try (InputStream body = URI.create(rest(path)).toURL().openStream()) {
      return Cli.parse(new String(body.readAllBytes(), UTF_8));
    } catch (IOException notYet) {
      return MissingNode.getInstance();
    }
  }

  private static Duration cpuOf(Process process) {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants())
        .map(each -> each.info().totalCpuDuration().orElse(Duration.ZERO))
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static void end(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
