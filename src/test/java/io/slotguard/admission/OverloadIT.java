package io.slotguard.admission;

import static io.slotguard.testing.OneCoreJobs.creation;
import static io.slotguard.testing.OneCoreJobs.job;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.testing.OneCoreJobs;
import io.slotguard.testing.Scratch;
import io.slotguard.testing.Server;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A server with a heap of 256 MiB, given more than it can take. */
@Tag("slow")
class OverloadIT {
  private static final int LARGEST_BODY = 7 << 20;

  private static Server server;

  @BeforeAll
  static void start() {
    Path cluster =
        Scratch.write(Scratch.folder("overload").resolve("cluster.json"), OneCoreJobs.quota(10));
    server =
        Server.launch(
                Server.serve()
                    .environment("_JAVA_OPTIONS", "-Xmx256m -XX:+ExitOnOutOfMemoryError")
                    .with("--cluster", cluster))
            .awaitReady();
  }

  @AfterAll
  static void stop() {
    server.close();
    assertThat(server.log()).doesNotContain("java.lang.OutOfMemoryError", " ERROR ");
  }

  @Test
  void aFloodOfHugeReviewsIsPushedBackWhileOthersAreJudged() throws Exception {
    ObjectNode huge = job("huge", 1);
    ObjectNode configuration = huge.withObject("/spec/flinkConfiguration");
    IntStream.range(0, 200_000).forEach(i -> configuration.put("some.setting." + i, "some value"));
    String body = creation("flood", huge).toString();
    assertThat(body.length()).isBetween(6 << 20, LARGEST_BODY);
    ExecutorService clients = Executors.newFixedThreadPool(24);

    List<CompletableFuture<Integer>> flood =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> server.post("/validate", body).statusCode(), clients))
            .limit(48)
            .toList();
    do {
      assertOthersAreServed();
    } while (!flood.stream().allMatch(CompletableFuture::isDone));
    clients.shutdown();

    assertThat(flood).extracting(CompletableFuture::join).contains(429).isSubsetOf(200, 408, 429);
    assertThat(server.post("/validate", body).statusCode()).isEqualTo(200);
  }

  @Test
  void clientsThatNeverFinishAreCutOffAndGiveTheirShareBack() throws IOException {
    List<Socket> stalled = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      stalled.add(send("Content-Length: " + LARGEST_BODY, "{"));
    }

    assertOthersAreServed();
    List<String> statuses = new ArrayList<>();
    for (Socket socket : stalled) {
      statuses.add(statusAt(socket));
    }

    assertThat(statuses).containsOnly("408", "429");
    String largest = creation("default", job("orders", 1)).toString();
    assertThat(
            server
                .post("/validate", largest + " ".repeat(LARGEST_BODY - largest.length()))
                .statusCode())
        .isEqualTo(200);
  }

  @Test
  void theLargestGraphIsDeniedLikeAnyOther() {
    ObjectNode job = job("orders", 1);
    job.withObject("/metadata/annotations")
        .put(
            "slotguard.io/job-graph",
            IntStream.range(1, 4000)
                .mapToObj(
                    i ->
                        "- {name: v%d, slotSharingGroup: g%1$d, inputs: [v%d]}\n"
                            .formatted(i, i - 1))
                .collect(Collectors.joining("", "vertices:\n- {name: v0}\n", "")));

    assertThat(server.post("/validate?timeout=30s", creation("default", job).toString()).body())
        .contains("\"allowed\":false", "needs 4001 cores");
  }

  private static Socket send(String header, String body) throws IOException {
    Socket socket =
        Server.CERTIFICATE.trust().getSocketFactory().createSocket("127.0.0.1", server.port());
    socket.setSoTimeout(60_000);
    socket
        .getOutputStream()
        .write(
            ("POST /validate HTTP/1.1\r\nHost: localhost\r\n" + header + "\r\n\r\n" + body)
                .getBytes(US_ASCII));
    return socket;
  }

  private static String statusAt(Socket socket) throws IOException {
    try (socket) {
      return new String(socket.getInputStream().readNBytes(12), US_ASCII).substring(9);
    }
  }

  private static void assertOthersAreServed() {
    assertThat(server.post("/validate", creation("default", job("orders", 20)).toString()).body())
        .contains("quota-too-small");
    assertThat(server.management("/q/health/live").statusCode()).isEqualTo(200);
  }
}
