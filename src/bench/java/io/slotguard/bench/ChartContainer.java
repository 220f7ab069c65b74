package io.slotguard.bench;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.yaml.snakeyaml.Yaml;

/** Runs Java as the container of the rendered chart does. */
final class ChartContainer {
  private static final Path MANIFESTS = Path.of("deploy/slotguard.yaml");
  private static final String JAVA_OPTIONS = "JAVA_TOOL_OPTIONS";

  private ChartContainer() {}

  static ProcessBuilder java(Object... arguments) throws IOException {
    ProcessBuilder command = Programs.command(Programs.jdk("java"), javaOptions());
    command.command().addAll(Programs.command(arguments).command());
    command.environment().putAll(environment());
    return command;
  }

  /** The chart's, with its memory limit in place of a container's, and then the user's. */
  static List<String> javaOptions() throws IOException {
    String limit =
        container().getJsonObject("resources").getJsonObject("limits").getString("memory");
    String stated =
        variables().get(JAVA_OPTIONS)
            + " "
            + System.getenv().getOrDefault("SLOTGUARD_JAVA_OPTS", "");
    List<String> options = new ArrayList<>(List.of("-XX:MaxRAM=" + limit.replace("i", "")));
    options.addAll(List.of(stated.strip().split("\\s+")));
    return options;
  }

  /** Its variables, but for the Java options. */
  static Map<String, String> environment() throws IOException {
    Map<String, String> variables = variables();
    variables.remove(JAVA_OPTIONS);
    return variables;
  }

  private static Map<String, String> variables() throws IOException {
    Map<String, String> variables = new TreeMap<>();
    for (Object entry : container().getJsonArray("env")) {
      JsonObject variable = (JsonObject) entry;
      variables.put(variable.getString("name"), variable.getString("value"));
    }
    return variables;
  }

  private static JsonObject container() throws IOException {
    try (Reader text = Files.newBufferedReader(MANIFESTS)) {
      for (Object document : new Yaml().loadAll(text)) {
        if (document instanceof Map<?, ?> object && "Deployment".equals(object.get("kind"))) {
          return JsonObject.mapFrom(object)
              .getJsonObject("spec")
              .getJsonObject("template")
              .getJsonObject("spec")
              .getJsonArray("containers")
              .getJsonObject(0);
        }
      }
    }
    throw new IllegalStateException(MANIFESTS + " has no Deployment");
  }
}
