package io.slotguard.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A part of a JSON tree that knows its field, so that a wrong type is reported by name. A null
 * counts as absent, since the API server prunes it.
 */
public record Value(JsonNode node, Field field) {
  public static Value root(JsonNode node) {
    return new Value(node, Field.ROOT);
  }

  static Value at(Field field, JsonNode root) {
    return new Value(field.in(root), field);
  }

  public boolean isPresent() {
    return !node.isMissingNode() && !node.isNull();
  }

  public Value get(String name) {
    requireMap();
    return new Value(node.path(name), field.child(name));
  }

  public List<Value> items() {
    if (isPresent() && !node.isArray()) {
      throw mustBe("a list");
    }
    List<Value> items = new ArrayList<>(node.size());
    for (int i = 0; i < node.size(); i++) {
      items.add(new Value(node.get(i), field.item(i)));
    }
    return items;
  }

  /** A list, with each item read. */
  public <T> List<T> items(Function<Value, T> read) {
    return isPresent() ? items().stream().map(read).toList() : List.of();
  }

  /** A map's values that are present; each one's {@link #key()} is its name. */
  public List<Value> entries() {
    requireMap();
    List<Value> entries = new ArrayList<>(node.size());
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      if (!entry.getValue().isNull()) {
        entries.add(new Value(entry.getValue(), field.child(entry.getKey())));
      }
    }
    return entries;
  }

  public String key() {
    return field.segment();
  }

  /** Any scalar as text; empty when absent. */
  public String text() {
    if (node.isContainerNode()) {
      throw mustBe("a single value");
    }
    return isPresent() ? node.asText() : "";
  }

  /** Text where the schema takes nothing but a string. */
  public String string() {
    if (isPresent() && !node.isTextual()) {
      throw mustBe("a string");
    }
    return text();
  }

  public String requiredText() {
    String text = text();
    if (text.isBlank()) {
      throw problem("is required");
    }
    return text;
  }

  public List<String> texts() {
    return items(Value::text);
  }

  public Map<String, String> textMap() {
    if (!isPresent()) {
      return Map.of();
    }
    Map<String, String> texts = new LinkedHashMap<>();
    entries().forEach(entry -> texts.put(entry.key(), entry.text()));
    return Collections.unmodifiableMap(texts);
  }

  public int integer() {
    if (!node.isIntegralNumber()) {
      throw mustBeNumeric("a whole number");
    }
    if (!node.canConvertToInt()) {
      throw mustBe("a whole number of 32 bits");
    }
    return node.intValue();
  }

  public double number() {
    if (!node.isNumber() || !Double.isFinite(node.doubleValue())) {
      throw mustBeNumeric("a number such as 0.5");
    }
    return node.doubleValue();
  }

  /** A Kubernetes quantity, in whole units such as cores or bytes. */
  public BigDecimal quantity() {
    BigDecimal amount = Quantities.parse(text());
    if (amount == null) {
      throw mustBe("a Kubernetes quantity such as 500m, 2 or 4Gi");
    }
    return amount;
  }

  /** The text, which must be one of {@code choices}; {@code fallback} when absent. */
  public String oneOf(List<String> choices, String fallback) {
    if (!isPresent()) {
      return fallback;
    }
    if (!choices.contains(text())) {
      throw mustBe("one of " + String.join(", ", choices));
    }
    return text();
  }

  /** Refuses a misspelt key in a map whose keys are all known. */
  public void allowOnly(List<String> keys) {
    requireMap();
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      if (!keys.contains(entry.getKey())) {
        throw get(entry.getKey())
            .problem("is not a known key; the keys are " + String.join(", ", keys));
      }
    }
  }

  public FieldException problem(String problem) {
    return new FieldException(field, problem);
  }

  public FieldException mustBe(String expected) {
    return problem("must be " + expected + ", not " + description());
  }

  private FieldException mustBeNumeric(String expected) {
    return node.isTextual() && node.textValue().matches("-?\\d{1,20}(\\.\\d{1,20})?")
        ? problem(
            "must be %s, not the quoted text %s, which the API server refuses; remove the quotes"
                .formatted(expected, description()))
        : mustBe(expected);
  }

  private void requireMap() {
    if (isPresent() && !node.isObject()) {
      // Whatever stands in a map's place may be a block of settings with passwords in it.
      throw problem(
          "must be a map, not "
              + (node.isArray() ? "a list" : "a single value")
              + (node.isTextual() ? Text.placeholderHint(node.textValue()) : ""));
    }
  }

  private String description() {
    if (node.isContainerNode()) {
      return node.isArray() ? "a list" : "a map";
    }
    if (!isPresent()) {
      return "empty";
    }
    return node.isTextual()
        ? Text.quoted(node.textValue()) + Text.placeholderHint(node.textValue())
        : Text.echo(node.asText());
  }
}
