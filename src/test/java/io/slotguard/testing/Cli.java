package io.slotguard.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.slotguard.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

/** Runs the command line in this JVM. */
public final class Cli {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Cli() {}

  public record Result(int exitCode, String out, String err) {
    public JsonNode json() {
      return parse(out);
    }

    /** The only result of {@code check -o json}. */
    public JsonNode only() {
      assertThat(json().path("results")).as(err).hasSize(1);
      return json().path("results").get(0);
    }
  }

  public static Result run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Result(exitCode, out.toString(), err.toString());
  }

  public static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  /** The rules of a result's findings that have one of some actions. */
  public static List<String> rules(JsonNode result, String... actions) {
    return result
        .path("findings")
        .valueStream()
        .filter(finding -> List.of(actions).contains(finding.path("action").asText()))
        .map(finding -> finding.path("rule").asText())
        .distinct()
        .toList();
  }
}
