package io.slotguard.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpServer;
import io.slotguard.bench.Rounds.Measure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What audit and plan cost on snapshots, from start to exit. */
final class ReportsSection {
  private static final String OVERDRAWN =
      """
      {"apiVersion": "slotguard.io/v1alpha1", "kind": "FlinkCapacityPolicy", "metadata": {"name": "all"}, \
      "spec": {"mode": "warn", "budget": {"scope": "Shared", "slots": 100}}}""";

  private ReportsSection() {}

  static void run() throws IOException, InterruptedException {
    Path few = snapshot(500, OVERDRAWN);
    Path many = snapshot(5000, OVERDRAWN);
    Rounds.of(
            Math.min(Bench.ROUNDS, Bench.SECONDS),
            cpu("audit", "--cluster", many),
            cpu("audit", "--cluster", few))
        .showAtMost("overdrawn audit, 5,000 / 500 jobs, CPU", "ms", 10);
    Rounds.of(
            Math.min(Bench.ROUNDS, Bench.SECONDS),
            cpu("plan", everyTenthGrown(5000), "--cluster", many),
            cpu("plan", everyTenthGrown(500), "--cluster", few))
        .showAtMost("overdrawn plan, 5,000 / 500 jobs, CPU", "ms", 10);

    Path most = snapshot(15_000);
    double page = time("audit", "--cluster", most, "-o", "html").take();
    Figures.atMost(
        "page / JSON, 15,000 jobs",
        page,
        time("audit", "--cluster", most, "-o", "json").take(),
        "ms",
        1.2);
    Figures.atMost(
        "page, 15,000 / 1,500 jobs",
        page,
        time("audit", "--cluster", snapshot(1500), "-o", "html").take(),
        "ms",
        10);
  }

  /** A server that has each answer ready stands for Prometheus, whose own time is so left out. */
  static void measuredLoad(int jobs) throws IOException, InterruptedException {
    MadeUpCluster cluster = new MadeUpCluster(jobs, true);
    long now = System.currentTimeMillis() / 1000;
    IntFunction<byte[]> answer =
        value ->
            IntStream.range(0, jobs)
                .mapToObj(cluster::job)
                .map(
                    job ->
                        "{\"metric\": {\"in\": \"%s\", \"of\": \"%s/native\"}, \"values\": [%s]}"
                            .formatted(
                                job.namespace(),
                                job.name(),
                                IntStream.range(0, 168)
                                    .mapToObj(
                                        hour ->
                                            "["
                                                + (now - 3600L * (167 - hour))
                                                + ",\""
                                                + value / 10.0 * (1 + hour % 24 / 1e3)
                                                + "\"]")
                                    .collect(joining(","))))
                .collect(joining(",", "{\"data\": {\"result\": [", "]}}"))
                .getBytes(UTF_8);
    byte[] cores = answer.apply(1),
        bytes = answer.apply(2_000_000_000),
        slotsEach = answer.apply(20);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String query = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          byte[] body =
              query.contains("Heap") ? bytes : query.contains("taskSlots") ? slotsEach : cores;
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    try {
      Path snapshot = snapshot(jobs);
      List<Object> measured =
          List.of(
              "audit",
              "--cluster",
              snapshot,
              "--prometheus",
              "http://127.0.0.1:" + server.getAddress().getPort());
      if (!Programs.run("bin/slotguard", measured).contains("edits would save")) {
        throw new IllegalStateException("the load was not used");
      }
      Rounds.of(Bench.SECONDS, time(measured.toArray()), time("audit", "--cluster", snapshot))
          .showAtMost("audit with load / without, " + jobs + " jobs", "ms", 3);
    } finally {
      server.stop(0);
    }
  }

  private static Measure time(Object... arguments) {
    return () -> Programs.milliseconds("bin/slotguard", List.of(arguments));
  }

  private static Measure cpu(Object... arguments) {
    return () -> Programs.cpuMilliseconds(1, "bin/slotguard", List.of(arguments));
  }

  /**
   * In a snapshot's order of kinds. Other applications' pods would hide the work behind the time
   * that they take to read.
   */
  private static Path snapshot(int jobs, String... more) throws IOException {
    MadeUpCluster cluster = new MadeUpCluster(jobs, true);
    Stream<String> objects =
        Stream.of(
                "namespaces",
                "nodes",
                "pods",
                "resourcequotas",
                "flinkcapacitypolicies",
                "flinkdeployments")
            .map(cluster::list)
            .flatMap(list -> IntStream.range(0, list.size()).mapToObj(list.item()))
            .filter(
                object ->
                    !object.contains("\"nodeName\"") || object.contains("flink-native-kubernetes"));
    return write("snapshot-" + jobs, Stream.concat(objects, Stream.of(more)));
  }

  private static Path everyTenthGrown(int jobs) throws IOException {
    MadeUpCluster cluster = new MadeUpCluster(jobs, true);
    return write(
        "head-" + jobs,
        IntStream.range(0, jobs)
            .mapToObj(i -> i % 10 == 0 ? cluster.job(i).onTaskManagers(5) : cluster.job(i))
            .map(Job::manifest));
  }

  private static Path write(String name, Stream<String> objects) throws IOException {
    return Files.write(Programs.WORK.resolve(name + ".json"), (Iterable<String>) objects::iterator);
  }
}
