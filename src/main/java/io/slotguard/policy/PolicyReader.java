package io.slotguard.policy;

import com.fasterxml.jackson.databind.node.TextNode;
import io.slotguard.manifest.FieldException;
import io.slotguard.manifest.LabelSelector;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Value;
import io.slotguard.pod.Taint;
import io.slotguard.policy.Policy.Exemption;
import io.slotguard.policy.Policy.Limits;
import io.slotguard.policy.Policy.Match;
import io.slotguard.policy.Policy.Range;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a FlinkCapacityPolicy, and refuses what its CRD would refuse. */
public final class PolicyReader {
  /** The form of a quantity that is given as text. The CRD has the same pattern. */
  public static final String QUANTITY =
      "^\\+?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d{1,3})?$";

  /** The times that both Java and the API server can read. */
  public static final String TIME =
      "^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?(Z|[+-](0\\d|1[0-7]):[0-5]\\d)$";

  public static final int LONGEST_CONTACT = 200;
  public static final int MOST_POOLS = 500;

  private static final String[] OPERATORS = {"In", "NotIn", "Exists", "DoesNotExist"};

  private PolicyReader() {}

  /** Throws a {@link FieldException} at the first mistake. */
  public static Policy read(Value policy) {
    Value spec = policy.get("spec");
    only(
        spec,
        "match",
        "mode",
        "rules",
        "budget",
        "limits",
        "exemptions",
        "contact",
        "injected",
        "nodePools");
    Value budget = only(spec.get("budget"), "scope", "slots", "taskManagers", "cpu", "memory");
    Value injected = only(spec.get("injected"), "requests", "limits");
    return new Policy(
        policy.get("metadata").get("name").requiredText(),
        match(spec.get("match")),
        spec.get("mode").isPresent() ? constant(spec.get("mode"), Mode.values()) : Mode.ENFORCE,
        rules(spec.get("rules")),
        amounts(budget),
        budget.get("scope").oneOf(List.of("Namespace", "Shared"), "Namespace").equals("Shared"),
        limits(spec.get("limits")),
        spec.get("exemptions").items(PolicyReader::exemption),
        contact(spec.get("contact")),
        new Policy.Injected(resources(injected.get("requests")), resources(injected.get("limits"))),
        (injected.isPresent() || spec.get("nodePools").isPresent())
            && Stream.of("mode", "rules", "budget", "limits", "exemptions")
                .noneMatch(key -> spec.get(key).isPresent()),
        spec.get("nodePools").isPresent() ? nodePools(spec.get("nodePools")) : null);
  }

  private static String contact(Value contact) {
    String text = contact.string();
    if (text.codePointCount(0, text.length()) > LONGEST_CONTACT) {
      throw contact.problem("is longer than " + LONGEST_CONTACT + " characters");
    }
    return text.strip();
  }

  /** A map that has no other keys than these. */
  private static Value only(Value map, String... keys) {
    map.allowOnly(List.of(keys));
    return map;
  }

  private static <T> T constant(Value name, T[] constants) {
    return Arrays.stream(constants)
        .filter(each -> each.toString().equals(name.text()))
        .findFirst()
        .orElseThrow(() -> name.mustBe("one of " + Arrays.toString(constants)));
  }

  private static List<Policy.NodePool> nodePools(Value list) {
    if (list.items().size() > MOST_POOLS) {
      throw list.problem("has more than " + MOST_POOLS + " pools");
    }
    Set<String> names = new HashSet<>();
    List<Policy.NodePool> pools = new ArrayList<>();
    for (Value pool : list.items()) {
      only(pool, "name", "labels", "taints", "allocatable", "maxNodes");
      String name = requiredString(pool.get("name"));
      if (!names.add(name)) {
        throw pool.problem("has the name of an earlier pool");
      }
      requiredEntries(pool.get("labels"), "the labels that select the pool's nodes")
          .forEach(Value::string);
      requiredEntries(pool.get("allocatable"), "what one node offers, such as cpu and memory");
      pool.get("taints").items().forEach(PolicyReader::checkTaint);
      Value maxNodes = pool.get("maxNodes");
      pools.add(
          new Policy.NodePool(
              name,
              pool.get("labels").textMap(),
              Taint.readBinding(pool.get("taints")),
              resources(pool.get("allocatable")),
              maxNodes.isPresent() ? count(maxNodes) : Long.MAX_VALUE));
    }
    return List.copyOf(pools);
  }

  private static List<Value> requiredEntries(Value map, String meaning) {
    List<Value> entries = map.entries();
    if (entries.isEmpty()) {
      throw map.problem("is required: " + meaning);
    }
    return entries;
  }

  private static void checkTaint(Value taint) {
    only(taint, "key", "value", "effect").get("value").string();
    requiredString(taint.get("key"));
    constant(
        taint.get("effect"),
        new String[] {Taint.NO_SCHEDULE, Taint.PREFER_NO_SCHEDULE, Taint.NO_EXECUTE});
  }

  private static Resources resources(Value list) {
    list.entries().forEach(PolicyReader::quantity);
    return Resources.read(list);
  }

  private static long count(Value count) {
    if (count.integer() < 0) {
      throw count.mustBe("0 or more");
    }
    return count.integer();
  }

  private static Match match(Value match) {
    only(match, "namespaces", "namespaceSelector", "selector");
    return new Match(
        Set.copyOf(strings(match.get("namespaces"))),
        selector(match.get("namespaceSelector")),
        selector(match.get("selector")));
  }

  private static LabelSelector selector(Value selector) {
    only(selector, "matchLabels", "matchExpressions")
        .get("matchLabels")
        .entries()
        .forEach(Value::string);
    for (Value expression : selector.get("matchExpressions").items()) {
      requiredString(only(expression, "key", "operator", "values").get("key"));
      Value values = expression.get("values");
      if (constant(expression.get("operator"), OPERATORS).endsWith("In")
          == strings(values).isEmpty()) {
        throw values.problem("must be given with In and NotIn, and with no other operator");
      }
    }
    return LabelSelector.read(selector);
  }

  private static Map<RuleId, Action> rules(Value rules) {
    Map<RuleId, Action> actions = new EnumMap<>(RuleId.class);
    for (Value entry : rules.entries()) {
      Value id = new Value(TextNode.valueOf(entry.key()), entry.field());
      actions.put(constant(id, RuleId.values()), constant(entry, Action.values()));
    }
    return actions;
  }

  private static Resources amounts(Value holder) {
    Map<String, Long> amounts = new HashMap<>();
    for (Value entry : holder.entries()) {
      String key = entry.key();
      switch (key) {
        case Policy.PARALLELISM, Policy.SLOTS, Policy.TASK_MANAGERS ->
            amounts.put(key, count(entry));
        case Resources.CPU -> amounts.put(key, Quantities.toAmount(key, quantity(entry)));
        case Resources.MEMORY -> amounts.put(key, Quantities.toAmount(key, bytes(entry)));
        default -> {}
      }
    }
    return Resources.of(amounts);
  }

  private static Limits limits(Value limits) {
    only(
        limits,
        "parallelism",
        "slots",
        "taskManagers",
        "cpu",
        "memory",
        "memoryPerCore",
        "memoryPerSlot",
        "slotsPerCore");
    return new Limits(
        amounts(limits),
        range(limits.get("memoryPerCore"), PolicyReader::bytes),
        range(limits.get("memoryPerSlot"), PolicyReader::bytes),
        range(limits.get("slotsPerCore"), PolicyReader::number));
  }

  private static Range range(Value range, Function<Value, BigDecimal> bound) {
    Value min = only(range, "min", "max").get("min");
    Value max = range.get("max");
    if (min.isPresent() && max.isPresent() && bound.apply(min).compareTo(bound.apply(max)) > 0) {
      throw min.problem(
          "is " + Text.echo(min.text()) + ", above the max of " + Text.echo(max.text()));
    }
    return new Range(
        min.isPresent() ? bound.apply(min) : null, max.isPresent() ? bound.apply(max) : null);
  }

  private static BigDecimal quantity(Value quantity) {
    BigDecimal amount = quantity.quantity();
    if (amount.signum() < 0) {
      throw quantity.mustBe("0 or more");
    }
    if (quantity.node().isTextual() && !quantity.text().matches(QUANTITY)) {
      throw quantity.mustBe("a quantity with no space or minus sign");
    }
    return amount;
  }

  private static BigDecimal bytes(Value memory) {
    BigDecimal amount = quantity(memory);
    if (memory.node().isNumber() && !memory.node().canConvertToExactIntegral()) {
      throw memory.mustBe("a whole number of bytes, or have a unit as in 1.5Gi");
    }
    return amount;
  }

  private static BigDecimal number(Value number) {
    if (number.number() < 0) {
      throw number.mustBe("0 or more");
    }
    return BigDecimal.valueOf(number.number());
  }

  private static List<String> strings(Value list) {
    for (Value item : list.items()) {
      if (!item.node().isTextual()) {
        throw item.mustBe("a string");
      }
    }
    return list.texts();
  }

  private static String requiredString(Value text) {
    text.string();
    return text.requiredText();
  }

  private static Exemption exemption(Value exemption) {
    only(exemption, "namespace", "name", "rules", "until", "reason");
    Set<RuleId> rules = EnumSet.noneOf(RuleId.class);
    exemption.get("rules").items().forEach(item -> rules.add(constant(item, RuleId.values())));
    return new Exemption(
        requiredString(exemption.get("namespace")),
        requiredString(exemption.get("name")),
        rules,
        instant(exemption.get("until")),
        requiredString(exemption.get("reason")));
  }

  private static @Nullable Instant instant(Value time) {
    if (!time.isPresent()) {
      return null;
    }
    String expected = "a time such as 2027-03-01T00:00:00Z";
    if (!time.text().matches(TIME)) {
      throw time.mustBe(expected);
    }
    try {
      return OffsetDateTime.parse(time.text()).toInstant();
    } catch (DateTimeParseException noSuchDay) {
      throw time.mustBe(expected);
    }
  }
}
