package io.slotguard.demand.program;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.demand.pods.Role;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The variables and files that a job's {@code main} sees. It runs in the JobManager's container.
 */
final class MainProcess {
  private final Map<String, Map<String, String>> configMaps;
  private final List<Value> containers = new ArrayList<>();

  /** By name, a volume and the sources that it projects. */
  private final Map<String, List<Value>> volumes = new HashMap<>();

  MainProcess(Value spec, Map<String, Map<String, String>> configMaps) {
    this.configMaps = configMaps;
    for (Value template :
        List.of(child(spec, "podTemplate"), child(child(spec, "jobManager"), "podTemplate"))) {
      Value pod = child(template, "spec");
      items(pod, "containers").stream()
          .filter(container -> text(container, "name").equals(Role.MAIN_CONTAINER))
          .forEach(containers::add);
      for (Value volume : items(pod, "volumes")) {
        List<Value> projected = items(child(volume, "projected"), "sources");
        volumes.put(text(volume, "name"), projected.isEmpty() ? List.of(volume) : projected);
      }
    }
  }

  /** The variables, where their values are known. */
  Map<String, Passage> variables() {
    Map<String, Passage> variables = new TreeMap<>();
    for (Value container : containers) {
      for (Value source : items(container, "envFrom")) {
        String name = text(source, "configMapRef", "name");
        for (Map.Entry<String, String> entry : data(name).entrySet()) {
          Passage value =
              new Passage(entry.getValue(), source.field(), "ConfigMap " + Text.quoted(name));
          variables.put(text(source, "prefix") + entry.getKey(), value);
        }
      }
      for (Value variable : items(container, "env")) {
        String key = text(variable, "valueFrom", "configMapKeyRef", "key");
        Map<String, String> data = data(text(variable, "valueFrom", "configMapKeyRef", "name"));
        String value = data.getOrDefault(key, text(variable, "value"));
        variables.put(text(variable, "name"), new Passage(value, variable.field(), ""));
      }
    }
    return variables;
  }

  /** The file at the path that an argument gives, if a known ConfigMap is mounted there. */
  @Nullable Passage file(Passage argument) {
    String path = argument.text().replaceFirst("^([^=]*+=)?((file|local)://)?", "");
    for (Value container : configMaps.isEmpty() ? List.<Value>of() : containers) {
      for (Value mount : items(container, "volumeMounts")) {
        String mounted = text(mount, "mountPath");
        String folder = mounted.endsWith("/") ? mounted : mounted + "/";
        if (!path.equals(mounted) && !path.startsWith(folder)) {
          continue;
        }
        String file =
            path.equals(mounted) ? text(mount, "subPath") : path.substring(folder.length());
        for (Value source : volumes.getOrDefault(text(mount, "name"), List.of())) {
          String name = text(source, "configMap", "name");
          String key = keyOf(file, items(child(source, "configMap"), "items"));
          String text = data(name).get(key);
          if (text != null) {
            return new Passage(
                text, argument.field(), Text.echo(key) + " of ConfigMap " + Text.quoted(name));
          }
        }
      }
    }
    return null;
  }

  /** A file has its key's name, unless the volume lists its items. */
  private static String keyOf(String file, List<Value> items) {
    return items.stream()
        .filter(item -> text(item, "path").equals(file))
        .map(item -> text(item, "key"))
        .findFirst()
        .orElse(items.isEmpty() ? file : "");
  }

  private Map<String, String> data(String configMap) {
    return configMaps.getOrDefault(configMap, Map.of());
  }

  /** These never throw: a wrong type in a template is for the pod's checks to report. */
  static Value child(Value parent, String name) {
    return new Value(parent.node().path(name), parent.field().child(name));
  }

  static List<Value> items(Value parent, String name) {
    return parent.node().path(name).isArray() ? child(parent, name).items() : List.of();
  }

  static String text(Value parent, String... path) {
    JsonNode node = parent.node();
    for (String name : path) {
      node = node.path(name);
    }
    return node.asText("");
  }
}
