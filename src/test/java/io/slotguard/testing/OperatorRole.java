package io.slotguard.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;

/**
 * What the Flink operator hands to Flink for one role: configuration and a pod template. It stands
 * in for the operator, for the fields that {@link RandomManifests} writes, and shares no code with
 * the product.
 *
 * @param name "jobmanager" or "taskmanager"
 */
record OperatorRole(JsonNode spec, JsonNode role, String name) {
  private static final String MAIN_CONTAINER = "flink-main-container";
  private static final List<String> SIDES = List.of("requests", "limits");

  void configure(Configuration configuration) {
    String cpuKey = "kubernetes." + name + ".cpu.amount";
    String memoryKey = name + ".memory.process.size";
    if (!hasBlock()) {
      JsonNode resource = role.path("resource");
      if (resource.has("cpu")) {
        configuration.setString(cpuKey, resource.get("cpu").asText());
      }
      if (resource.has("memory")) {
        configuration.setString(memoryKey, resource.get("memory").asText().replace("i", ""));
      }
      return;
    }
    for (String resource : List.of("cpu", "memory")) {
      JsonNode request = role.path("resources").path("requests").path(resource);
      JsonNode limit = role.path("resources").path("limits").path(resource);
      JsonNode amount = request.isMissingNode() ? limit : request;
      if (amount.isMissingNode()) {
        continue;
      }
      if (resource.equals("cpu")) {
        configuration.setString(cpuKey, Double.toString(number(amount)));
      } else {
        configuration.setString(memoryKey, Long.toString((long) number(amount)));
      }
      if (!request.isMissingNode() && !limit.isMissingNode()) {
        configuration.setString(
            "kubernetes." + name + "." + resource + ".limit-factor",
            Double.toString(number(limit) / number(request)));
      }
    }
  }

  ObjectNode podTemplate() {
    ObjectNode pod =
        JsonNodeFactory.instance.objectNode().put("apiVersion", "v1").put("kind", "Pod");
    for (JsonNode holder : List.of(spec, role)) {
      if (holder.has("podTemplate")) {
        merge(pod, holder.get("podTemplate"));
      }
    }
    ArrayNode containers = pod.withObjectProperty("spec").withArrayProperty("containers");
    if (containers.isEmpty()) {
      containers.addObject().put("name", MAIN_CONTAINER);
    }
    ObjectNode resources = ((ObjectNode) containers.get(0)).withObjectProperty("resources");
    for (String side : SIDES) {
      if (hasBlock()) {
        for (Map.Entry<String, JsonNode> entry : role.path("resources").path(side).properties()) {
          if (!entry.getKey().equals("cpu") && !entry.getKey().equals("memory")) {
            resources.withObjectProperty(side).set(entry.getKey(), entry.getValue());
          }
        }
      } else if (role.path("resource").has("ephemeralStorage")) {
        resources
            .withObjectProperty(side)
            .set("ephemeral-storage", role.path("resource").get("ephemeralStorage"));
      }
    }
    return pod;
  }

  private boolean hasBlock() {
    return SIDES.stream().anyMatch(side -> !role.path("resources").path(side).isEmpty());
  }

  /** Maps merge by key and lists by position. */
  private static JsonNode merge(JsonNode base, JsonNode over) {
    if (base instanceof ObjectNode map && over.isObject()) {
      over.properties()
          .forEach(it -> map.set(it.getKey(), merge(map.path(it.getKey()), it.getValue())));
      return map;
    }
    if (base instanceof ArrayNode list && over.isArray()) {
      for (int i = 0; i < over.size(); i++) {
        if (i < list.size()) {
          list.set(i, merge(list.get(i), over.get(i)));
        } else {
          list.add(over.get(i).<JsonNode>deepCopy());
        }
      }
      return list;
    }
    return over.deepCopy();
  }

  private static double number(JsonNode quantity) {
    return new Quantity(quantity.asText()).getNumericalAmount().doubleValue();
  }
}
