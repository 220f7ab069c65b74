package io.slotguard.demand.config;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.manifest.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Flink's configuration in its layers: a manifest's own settings over those that it inherits. */
public final class FlinkConfig {
  /** No key that Flink reads is near this long; the bound keeps flattening linear. */
  private static final int LONGEST_KEY = 256;

  private final Map<String, Setting> settings;

  public FlinkConfig(Map<String, Setting> inherited, Map<String, Setting> own) {
    settings = new LinkedHashMap<>(inherited);
    settings.putAll(own);
  }

  /** What a spec itself sets. */
  public static FlinkConfig statedIn(Value spec) {
    return new FlinkConfig(Map.of(), flatten(spec.get("flinkConfiguration")));
  }

  /** Nested maps join with dots, and lists with semicolons, as the operator flattens them. */
  public static Map<String, Setting> flatten(Value configuration) {
    Map<String, Setting> settings = new LinkedHashMap<>();
    flatten(configuration, "", settings);
    return settings;
  }

  /** A {@code flinkConfiguration} as the flat keys and values that Flink is given. */
  public static Map<String, String> flatValues(JsonNode configuration) {
    Map<String, String> values = new LinkedHashMap<>();
    flatten(Value.root(configuration)).forEach((key, setting) -> values.put(key, setting.value()));
    return values;
  }

  private static void flatten(Value map, String prefix, Map<String, Setting> settings) {
    for (Value entry : map.entries()) {
      String key = prefix.isEmpty() ? entry.key() : prefix + entry.key();
      if (key.length() > LONGEST_KEY) {
        continue;
      }
      if (entry.node().isObject()) {
        flatten(entry, key + '.', settings);
      } else {
        String value =
            entry.node().isArray()
                ? entry.node().valueStream().map(JsonNode::asText).collect(Collectors.joining(";"))
                : entry.text();
        settings.put(key, Setting.inManifest(key, value, entry.field()));
      }
    }
  }

  /** The setting in force under a key or one of its old names. */
  public @Nullable Setting get(String key) {
    Setting setting = exactly(key);
    for (String old : Keys.oldNames(key)) {
      setting = setting == null ? exactly(old) : setting;
    }
    return setting;
  }

  public @Nullable Setting exactly(String key) {
    return settings.get(key);
  }

  public boolean isOn(String key, boolean fallback) {
    Setting setting = get(key);
    return setting == null ? fallback : setting.asBoolean();
  }

  public int number(String key, int least, int fallback) {
    Setting setting = get(key);
    return setting == null ? fallback : setting.asIntFrom(least);
  }

  /** The one of {@code choices} that a key names; empty where it is not set. */
  public String oneOf(String key, String... choices) {
    Setting setting = get(key);
    return setting == null ? "" : setting.asOneOf(choices);
  }

  /** A map option, which Flink also assembles from keys beneath its own. */
  public Map<String, Setting> map(String key) {
    Map<String, Setting> entries = new LinkedHashMap<>();
    Setting whole = exactly(key);
    if (whole != null) {
      whole.asMap().forEach((name, value) -> entries.put(name, whole.with(value)));
      return entries;
    }
    String section = key + ".";
    for (Setting setting : all()) {
      if (setting.key().startsWith(section)) {
        entries.put(setting.key().substring(section.length()), setting);
      }
    }
    return entries;
  }

  /** The amount of each external resource that a TaskManager has, by Flink's name for it. */
  public Map<String, Setting> externalAmounts() {
    Setting enabled = get(Keys.EXTERNAL_RESOURCES);
    Map<String, Setting> amounts = new LinkedHashMap<>();
    for (Setting name : enabled == null ? List.<Setting>of() : enabled.asList()) {
      Setting amount = get("external-resource." + name.value() + ".amount");
      if (amount != null && amount.asInt() > 0) {
        amounts.put(name.value(), amount);
      }
    }
    return amounts;
  }

  public Collection<Setting> all() {
    return settings.values();
  }

  /** Those that the manifest sets. */
  public List<Setting> own() {
    List<Setting> own = new ArrayList<>(all());
    own.removeIf(setting -> setting.field() == null);
    return own;
  }

  /** The same with a stronger layer, such as the typed fields of the spec. */
  public FlinkConfig with(Collection<Setting> stronger) {
    FlinkConfig copy = new FlinkConfig(settings, Map.of());
    stronger.forEach(setting -> copy.settings.put(setting.key(), setting));
    return copy;
  }
}
