package io.slotguard.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;

/** The packaged product, running {@code serve} as a process on free loopback ports. */
public final class Server implements AutoCloseable {
  /** The packaged product, with a JVM that is quick to start. */
  public static final Command PRODUCT =
      Command.of(
          Path.of(System.getProperty("java.home"), "bin", "java"),
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-Xmx512m",
          "-jar",
          Path.of("target/quarkus-app/quarkus-run.jar").toAbsolutePath());

  /** What servers show unless a test gives them another. */
  public static final TestCertificate CERTIFICATE = TestCertificate.create();

  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .sslContext(CERTIFICATE.trust())
          .build();

  private final int port = Scratch.freePort();
  private final int managementPort = Scratch.freePort();
  private final Path log = Scratch.folder("server").resolve("serve.log");
  private final Process process;

  private Server(Command serve) {
    try {
      process =
          serve
              .with("--port", port, "--management-port", managementPort)
              .builder()
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  /** Starts one with no API server, for example on {@code "--cluster", file}. */
  public static Server start(Object... arguments) {
    return launch(serve().with(arguments)).awaitReady();
  }

  /** {@code serve} with {@link #CERTIFICATE}. */
  public static Command serve() {
    return PRODUCT.with(
        "serve", "--tls-cert", CERTIFICATE.certificate(), "--tls-key", CERTIFICATE.key());
  }

  /** Adds the two ports to a {@code serve} command and starts it, without waiting. */
  public static Server launch(Command serve) {
    return new Server(serve);
  }

  public Server awaitReady() {
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .failFast("the server ended", () -> !process.isAlive())
          .until(this::isReady);
    } catch (RuntimeException failure) {
      kill();
      throw new AssertionError("The server did not become ready:\n" + log(), failure);
    }
    return this;
  }

  public boolean isReady() {
    try {
      return process.isAlive() && management("/q/health/ready").statusCode() == 200;
    } catch (UncheckedIOException notListening) {
      return false;
    }
  }

  public int port() {
    return port;
  }

  public long pid() {
    return process.pid();
  }

  public String url(String path) {
    return "https://127.0.0.1:" + port + path;
  }

  /** Posts JSON to the HTTPS port. */
  public HttpResponse<String> post(String path, String body) {
    return send(
        HttpRequest.newBuilder(URI.create(url(path)))
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(body)));
  }

  public HttpResponse<String> management(String path) {
    return send(HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + managementPort + path)));
  }

  public String metrics() {
    return management("/q/metrics").body();
  }

  public String log() {
    return Scratch.read(log);
  }

  /** Sends SIGTERM and waits for the end. */
  public void stop() {
    process.destroy();
    await().atMost(Duration.ofMinutes(1)).until(() -> !process.isAlive());
  }

  /** {@code kill -9}. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) {
    try {
      return HTTP.send(request.timeout(Duration.ofSeconds(30)).build(), BodyHandlers.ofString());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException failure) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(failure);
    }
  }
}
