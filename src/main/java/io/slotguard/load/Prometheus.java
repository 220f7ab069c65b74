package io.slotguard.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Text;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/**
 * Prometheus' HTTP API. Neither a header nor the server's own words are ever repeated.
 *
 * @param address with any path prefix
 * @param timeout for each query, its answer included
 */
public record Prometheus(
    URI address, Map<String, String> headers, SSLContext tls, Duration timeout) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Flink types its running totals as gauges, which newer servers remark on. */
  private static final String HARMLESS_WARNING = "might not be a counter";

  HttpClient newClient() {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .sslContext(tls)
        .connectTimeout(timeout)
        .build();
  }

  /** The series of a range query. Throws an {@link InputException} unless the answer is whole. */
  JsonNode range(HttpClient client, String query, long start, long end, long step) {
    String form =
        "partial_response=false&start=%d&end=%d&step=%d&query=%s"
            .formatted(start, end, step, URLEncoder.encode(query, UTF_8));
    HttpRequest.Builder request =
        HttpRequest.newBuilder(
                URI.create(address.toString().replaceFirst("/*$", "") + "/api/v1/query_range"))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form));
    try {
      headers.forEach(request::header);
    } catch (IllegalArgumentException quotesTheValue) {
      throw failure("cannot be sent one of the headers that were given");
    }
    HttpResponse<byte[]> response = send(client, request.build());
    JsonNode answer = parse(response.body());
    if (response.statusCode() != 200 || !answer.at("/data/result").isArray()) {
      throw failure(
          "answered "
              + response.statusCode()
              + switch (response.statusCode()) {
                case 401, 403 ->
                    "; give a token with --prometheus-token-file, or a header with --prometheus-header-file";
                case 422, 503, 504 -> ", as it does for too much work; try a shorter --history";
                case 400 -> ", and did not take the query";
                default -> ", and with no series; check the URL and its path prefix";
              });
    }
    if (answer
        .path("warnings")
        .valueStream()
        .anyMatch(each -> !each.asText().contains(HARMLESS_WARNING))) {
      throw failure("warned that its answer may be partial, so no load was taken from it");
    }
    return answer.at("/data/result");
  }

  private HttpResponse<byte[]> send(HttpClient client, HttpRequest request) {
    try {
      return client
          .sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
          .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    } catch (CompletionException broken) {
      Throwable cause = broken.getCause();
      if (cause instanceof TimeoutException || cause instanceof HttpTimeoutException) {
        throw failure(
            "did not answer within "
                + timeout.toSeconds()
                + " s; raise --prometheus-timeout, or try a shorter --history");
      }
      throw failure(
          cause instanceof SSLException
              ? "has no certificate that is trusted; give its CA with --prometheus-ca"
              : "cannot be reached");
    }
  }

  private static JsonNode parse(byte[] body) {
    try {
      return requireNonNullElse(JSON.readTree(body), MissingNode.getInstance());
    } catch (IOException noJson) {
      return MissingNode.getInstance();
    }
  }

  private InputException failure(String what) {
    return new InputException("Prometheus at " + Text.echo(address.toString()) + " " + what);
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
