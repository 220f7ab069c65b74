package io.slotguard.input.repo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.JsonWriter;
import io.slotguard.manifest.WorkloadKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Helm chart with its values, weakest first.
 *
 * @param values those that its Application or HelmRelease holds
 * @param settings {@code --set} options
 */
record Chart(
    Path folder,
    String release,
    String namespace,
    List<Path> valueFiles,
    JsonNode values,
    List<String> settings)
    implements Recipe {
  static final String DEFINITION = "Chart.yaml";
  private static final Pattern TEMPLATE_LINE =
      Pattern.compile("[\\w.-]++/((?:[\\w.-]++/)*?templates/[\\w./-]++)(?::(\\d{1,9}))?");
  private static final Pattern REMOTE_SCHEMA = Pattern.compile("\"\\$ref\"\\s*:\\s*\"(?!#)");

  static Chart withOwnValues(Path folder, String namespace) {
    return new Chart(
        folder, "release-name", namespace, List.of(), MissingNode.getInstance(), List.of());
  }

  @Override
  public Set<Path> files() {
    return Stream.concat(TreeFiles.filesIn(folder), valueFiles.stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public List<JsonNode> render() {
    if (!Tool.isInstalled("helm")) {
      throw new Unavailable("a Helm chart, and helm is not in PATH");
    }
    List<Object> shown = new ArrayList<>(List.of("helm", "template", "--namespace", namespace));
    List<String> command =
        new ArrayList<>(
            List.of(
                "helm",
                "template",
                "--namespace=" + namespace,
                "--skip-tests",
                "--api-versions=" + WorkloadKind.API_VERSION));
    for (Path file : valueFiles) {
      shown.addAll(List.of("--values", file));
      // Helm reads the option as a line of CSV.
      command.add("--values=\"" + file.toString().replace("\"", "\"\"") + '"');
    }
    if (values.isObject()) {
      command.add("--values=-");
    }
    if (files().stream()
        .anyMatch(
            file ->
                file.endsWith("values.schema.json")
                    && REMOTE_SCHEMA.matcher(TreeFiles.textOf(file)).find())) {
      command.add("--skip-schema-validation");
    }
    command.addAll(settings);
    command.addAll(List.of("--", release, folder.toString()));
    Tool.Result result =
        new Tool(command, folder).run(values.isObject() ? JsonWriter.bytes(values) : new byte[0]);
    if (result.succeeded()) {
      return Recipe.objectsIn(result.output());
    }
    if (result.errors().contains("missing in charts/")) {
      throw new Unavailable(
          "the chart's dependencies are missing; "
              + Tool.typed(Stream.of("helm", "dependency", "build", folder))
              + " gets them");
    }
    Stream.concat(
            Stream.of(folder.resolve("values.yaml")).filter(Files::exists), valueFiles.stream())
        .forEach(TreeFiles::documentsOf);
    String reason =
        "helm cannot render it; "
            + Tool.typed(Stream.concat(shown.stream(), Stream.of(release, folder)))
            + " says why";
    Matcher place = TEMPLATE_LINE.matcher(result.errors());
    if (place.find() && Files.exists(folder.resolve(place.group(1)))) {
      throw new InputException(
          TreeFiles.shown(folder.resolve(place.group(1))),
          place.group(2) == null ? 0 : Integer.parseInt(place.group(2)),
          reason);
    }
    throw new InputException(reason);
  }
}
