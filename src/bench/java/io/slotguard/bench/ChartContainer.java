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

/**
 * Runs Java as the container of the rendered chart does.
 *
 * @param javaOptions the chart's, with its memory limit in place of a container's, then the user's
 * @param environment its other variables
 */
record ChartContainer(List<String> javaOptions, Map<String, String> environment) {
  private static final Path MANIFESTS = Path.of("deploy/slotguard.yaml");
  private static final String JAVA_OPTIONS = "JAVA_TOOL_OPTIONS";

  static ChartContainer read() throws IOException {
    JsonObject container = container();
    Map<String, String> environment = new TreeMap<>();
    for (Object entry : container.getJsonArray("env")) {
      JsonObject variable = (JsonObject) entry;
      environment.put(variable.getString("name"), variable.getString("value"));
    }
    String limit = container.getJsonObject("resources").getJsonObject("limits").getString("memory");
    String stated =
        environment.remove(JAVA_OPTIONS)
            + " "
            + System.getenv().getOrDefault("SLOTGUARD_JAVA_OPTS", "");
    List<String> options = new ArrayList<>(List.of("-XX:MaxRAM=" + limit.replace("i", "")));
    options.addAll(List.of(stated.strip().split("\\s+")));
    return new ChartContainer(options, environment);
  }

  ProcessBuilder java(Object... arguments) {
    ProcessBuilder command =
        Programs.command(Programs.jdk("java"), javaOptions, Programs.command(arguments).command());
    command.environment().putAll(environment);
    return command;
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
