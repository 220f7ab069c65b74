package io.slotguard.testing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.slotguard.testing.Command.Result;
import java.io.UncheckedIOException;

/** The real kubectl. A denial, and any warning, is in the result's {@code err()}. */
public record Kubectl(Command command) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public Kubectl in(String namespace) {
    return new Kubectl(command.with("--namespace", namespace));
  }

  public Result run(Object... arguments) {
    return command.with(arguments).run();
  }

  /** Applies YAML or JSON text. */
  public Result apply(String manifests, Object... flags) {
    return command.with("apply", "--filename", "-").with(flags).input(manifests).run();
  }

  /** For example {@code get("flinkdeployment", "orders")}. Fails the test if there is none. */
  public JsonNode get(Object... arguments) {
    return json(command.with("get", "--output", "json").with(arguments).run().orFail());
  }

  public static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
