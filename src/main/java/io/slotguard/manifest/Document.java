package io.slotguard.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** One object of a file, with the lines of its fields. */
public record Document(
    JsonNode json, String file, int line, KeyLines lines, List<Field> duplicateKeys) {
  /** An object that came from the API server. */
  public static Document of(JsonNode json) {
    return new Document(json, "", 0, KeyLines.NONE, List.of());
  }

  public String source() {
    return file + ":" + line;
  }

  /** The line of a field, or of the nearest one around it. */
  public int lineOf(Field field) {
    return lines.of(field, line);
  }

  public String kind() {
    return json.path("kind").asText("");
  }

  /** The API group; empty for the core one. */
  public String group() {
    String apiVersion = json.path("apiVersion").asText("");
    return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
  }

  public String name() {
    return json.path("metadata").path("name").asText("");
  }

  public String namespaceOr(String fallback) {
    String namespace = json.path("metadata").path("namespace").asText("");
    return namespace.isEmpty() ? fallback : namespace;
  }
}
