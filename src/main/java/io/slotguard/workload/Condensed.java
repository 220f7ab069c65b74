package io.slotguard.workload;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.slotguard.demand.program.HiddenValues;
import io.slotguard.manifest.Digests;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Workload;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * A large workload as the view keeps it, so that memory does not grow with a script or an
 * environment. What no review reads gives way to the marks that a snapshot has, and each mark is
 * kept once.
 */
final class Condensed {
  /** A workload of less JSON than this is kept as it is. */
  static final int ABOVE = 32 << 10;

  private static final int LONGEST_TEXT = 1024;
  private static final int MOST_ITEMS = 32;

  private Condensed() {}

  static boolean is(Workload workload) {
    return workload.spec().node().has(HiddenValues.CODE_FIELD);
  }

  static Workload of(Workload workload) {
    if (is(workload)) {
      return workload;
    }
    JsonNode copy = workload.json().deepCopy();
    String namespace = workload.id().namespace();
    OperatorStatus.forEachSpec(
        copy,
        spec -> {
          if ((spec.has("template") ? spec.at("/template/spec") : spec)
              instanceof ObjectNode ofJob) {
            HiddenValues values = new HiddenValues(ofJob, namespace);
            String code = values.ofCode();
            (spec.has("template") ? new HiddenValues(spec, namespace) : values).hide();
            prune(spec);
            ofJob.put(HiddenValues.CODE_FIELD, code);
          }
        });
    return workload.withJson(copy);
  }

  /** A mark stands for its whole group, so one that is left shows any change. */
  private static JsonNode prune(JsonNode node) {
    Set<String> marks = new HashSet<>();
    boolean isLong = node.size() > MOST_ITEMS;
    Predicate<JsonNode> repeatsMark =
        item -> {
          String text = item.path("value").asText(item.asText());
          return isLong && HiddenValues.isHidden(text) && !marks.add(text);
        };
    if (node instanceof ObjectNode map) {
      Set<String> names = new TreeSet<>();
      map.fieldNames().forEachRemaining(names::add);
      names.stream().filter(name -> repeatsMark.test(map.path(name))).forEach(map::remove);
      map.properties().forEach(field -> field.setValue(prune(field.getValue())));
    } else if (node instanceof ArrayNode list) {
      List<JsonNode> kept =
          list.valueStream().filter(repeatsMark.negate()).map(Condensed::prune).toList();
      list.removeAll().addAll(kept);
    } else if (node.asText().length() > LONGEST_TEXT
        && node.asText().indexOf(':', LONGEST_TEXT) < 0) {
      // With colons it may be a map of overrides, which is read.
      return TextNode.valueOf(
          Text.shortened(node.asText(), LONGEST_TEXT) + Digests.brief(node.asText()));
    }
    return node;
  }
}
