package io.slotguard.demand.program;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.slotguard.demand.config.CapacityKeys;
import io.slotguard.manifest.Digests;
import io.slotguard.manifest.Fields;
import io.slotguard.manifest.JsonWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of one Flink spec that no review reads, and that may be secret. A review does ask
 * whether they have changed, so each is replaced by a short fingerprint of all those in its group.
 */
public final class HiddenValues {
  /** Where a spec that has been cut down keeps its {@link #ofCode}. */
  public static final String CODE_FIELD = "slotguard.io/code";

  private static final String MARK = "hidden-";
  private static final Pattern HIDDEN =
      Pattern.compile("(?<!\\S)" + MARK + "\\p{XDigit}{4}(?![\\w-])");
  private static final int FINGERPRINT_BYTES = 2;
  private static final String CONFIGURATION = "flinkConfiguration";
  private static final String BLUE_GREEN_PREFIX = "template.spec.";

  /** What a review compares as one. */
  private enum Part {
    /** While it stays the same, what the job took when it ran is proof. */
    PROGRAM("job\\.(jarURI|args).*"),
    /** The same. Keys of the job's own belong here too. */
    ENVIRONMENT("(\\w+\\.)?podTemplate\\.spec\\.containers\\.\\d+\\.env(From)?\\..*"),
    /** Changing these starts no blue/green transition. */
    PATCHED_IN_PLACE(
        "job\\.initialSavepointPath|flinkConfiguration\\.(job\\.autoscaler|kubernetes\\.operator).*"),
    /** They decide what other webhooks inject. */
    ANNOTATIONS(".*(metadata|manager)\\.annotations.*"),
    /** Of a blue/green parent, whose paths alone start so. */
    OUTSIDE_TEMPLATE("(configuration|template\\.metadata)\\..*"),
    REST(".*");

    @SuppressWarnings("ImmutableEnumChecker")
    private final Pattern paths;

    Part(String paths) {
      this.paths = Pattern.compile(paths, Pattern.DOTALL);
    }

    static Part of(String path) {
      if (path.startsWith(CONFIGURATION + ".")
          && CapacityKeys.mayBeForTheCode(path.substring(CONFIGURATION.length() + 1))) {
        return ENVIRONMENT;
      }
      return Arrays.stream(values())
          .filter(group -> group.paths.matcher(path).matches())
          .findFirst()
          .orElseThrow();
    }
  }

  /** One value. Its label is the item before it in a list, or the {@code name} beside it. */
  private record Place(JsonNode value, String label, Part group, Consumer<JsonNode> replace) {
    /** As the operator flattens a list in the configuration. */
    String text() {
      return value.isArray()
          ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(";"))
          : value.asText();
    }
  }

  /** By a dotted path, which is the same for nested and flat configuration. */
  private final SortedMap<String, Place> places = new TreeMap<>();

  /** Those whose path a later one has too. */
  private final List<Place> overridden = new ArrayList<>();

  private final JsonNode spec;
  private final String namespace;
  private final Set<String> alsoHidden;
  private final Map<Part, String> marks = new EnumMap<>(Part.class);

  /** Finds them; {@link #hide} and {@link #restoreFrom} change {@code spec} itself. */
  public HiddenValues(JsonNode spec, String namespace) {
    this(spec, namespace, Set.of());
  }

  /** {@code alsoHidden} has the paths that a snapshot hides, some of which may be read by now. */
  private HiddenValues(JsonNode spec, String namespace, Set<String> alsoHidden) {
    this.spec = spec;
    this.namespace = namespace;
    this.alsoHidden = alsoHidden;
    find(spec, SpecFields.WORKLOAD, "", "", value -> {});
  }

  public static String withoutMarks(String text) {
    return text.replaceAll(MARK + "\\p{XDigit}{4}", MARK);
  }

  public static boolean isHidden(String text) {
    return text.contains(MARK) && HIDDEN.matcher(text).find();
  }

  /** Stands for all that a job's code is given, whether or not the spec has been hidden. */
  public String ofCode() {
    List<String> variables =
        spec.findValues("env").stream()
            .flatMap(JsonNode::valueStream)
            .map(variable -> variable.path("name").asText())
            .sorted()
            .toList();
    return spec.path(CODE_FIELD)
        .asText(Digests.brief(markOf(Part.PROGRAM) + markOf(Part.ENVIRONMENT) + variables));
  }

  public void hide() {
    Stream.concat(places.values().stream(), overridden.stream())
        .filter(place -> !isHidden(place.text()))
        .forEach(place -> place.replace().accept(TextNode.valueOf(hidden(place, place.group()))));
  }

  /** Puts back each value that {@code manifest} still has. */
  public void restoreFrom(JsonNode manifestSpec) {
    HiddenValues manifest = new HiddenValues(manifestSpec, namespace, places.keySet());
    places.forEach(
        (path, place) -> {
          Place stated = manifest.places.get(path);
          // A v1alpha1 snapshot may mark the environment as part of the rest.
          if (stated != null
              && Stream.of(place.group(), Part.REST)
                  .anyMatch(group -> manifest.hidden(stated, group).equals(place.text()))) {
            place.replace().accept(stated.value());
          }
        });
  }

  private String markOf(Part group) {
    return places.values().stream()
        .filter(place -> place.group() == group)
        .map(Place::text)
        .filter(text -> text.contains(MARK))
        .map(HIDDEN::matcher)
        .filter(Matcher::find)
        .map(Matcher::group)
        .findFirst()
        .orElseGet(() -> newMark(group));
  }

  private String newMark(Part part) {
    return marks.computeIfAbsent(part, group -> MARK + fingerprint(group));
  }

  private String hidden(Place place, Part part) {
    String mark = newMark(part);
    boolean mayGiveWidth = place.group() == Part.PROGRAM || Program.namesWidth(place.label());
    return mayGiveWidth ? Program.standIn(place.text(), place.label(), mark) : mark;
  }

  private String fingerprint(Part group) {
    ObjectNode values = JsonNodeFactory.instance.objectNode().put("", namespace);
    places.forEach(
        (path, place) -> {
          if (place.group() == group || (group == Part.REST && place.group() == Part.ENVIRONMENT)) {
            values.put(path, place.text());
          }
        });
    byte[] digest = Digests.of("SHA-256", JsonWriter.bytes(values));
    return HexFormat.of().formatHex(digest, 0, FINGERPRINT_BYTES);
  }

  /** Outside the configuration only text is hidden: the schema has no secret as a number. */
  private void find(
      JsonNode node, @Nullable Fields read, String path, String label, Consumer<JsonNode> replace) {
    if (Fields.ALL.equals(read)) {
      return;
    }
    if (path.equals(CONFIGURATION) || path.equals(BLUE_GREEN_PREFIX + CONFIGURATION)) {
      findSettings(node, "", replace);
    } else if (node instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        Fields inner = read == null ? null : read.inside(field.getKey());
        String name = object.path("name").asText();
        find(field.getValue(), inner, child(path, field.getKey()), name, field::setValue);
      }
    } else if (node instanceof ArrayNode list) {
      for (int i = 0; i < list.size(); i++) {
        int at = i;
        find(list.get(i), read, path + "." + i, list.path(i - 1).asText(), to -> list.set(at, to));
      }
    } else if (node.isTextual()) {
      int start = path.startsWith(BLUE_GREEN_PREFIX) ? BLUE_GREEN_PREFIX.length() : 0;
      add(path.substring(start), label, node, replace);
    }
  }

  private void findSettings(JsonNode node, String key, Consumer<JsonNode> replace) {
    if (node.isObject()) {
      node.properties()
          .forEach(
              field -> findSettings(field.getValue(), child(key, field.getKey()), field::setValue));
    } else if (!node.isNull()
        && (!CapacityKeys.isRead(key)
            || isHidden(node.asText())
            || alsoHidden.contains(child(CONFIGURATION, key)))) {
      add(child(CONFIGURATION, key), "", node, replace);
    }
  }

  private void add(String path, String label, JsonNode value, Consumer<JsonNode> replace) {
    if (value.isArray() || !value.asText().isEmpty()) {
      Place earlier = places.put(path, new Place(value, label, Part.of(path), replace));
      if (earlier != null) {
        overridden.add(earlier);
      }
    }
  }

  private static String child(String path, String name) {
    return path.isEmpty() ? name : path + "." + name;
  }
}
