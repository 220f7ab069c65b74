package io.slotguard.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.slotguard.testing.Command;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.Yaml;

/** The chart, and the real helm. */
final class Chart {
  static final Path FOLDER = Path.of("helm/slotguard");

  private Chart() {}

  /** With none of the developer's own Helm settings or plugins. */
  static Command helm() {
    Path home = Scratch.folder("helm");
    return Command.of(ControlPlane.program("helm"))
        .environment("HELM_CACHE_HOME", home)
        .environment("HELM_CONFIG_HOME", home)
        .environment("HELM_DATA_HOME", home);
  }

  static Command template(String values) {
    return helm()
        .with("template", "slotguard", FOLDER, "--namespace", "guard", "--kube-version", "1.34.0")
        .with("--values", "-")
        .input(values);
  }

  static List<JsonNode> documents(String yaml) {
    List<JsonNode> documents = new ArrayList<>();
    for (Object document : new Yaml().loadAll(yaml)) {
      if (document != null) {
        documents.add(new ObjectMapper().valueToTree(document));
      }
    }
    return documents;
  }

  static JsonNode first(String kind, List<JsonNode> documents) {
    return documents.stream()
        .filter(document -> document.path("kind").asText().equals(kind))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + kind));
  }
}
