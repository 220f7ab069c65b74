package io.slotguard.policy;

import io.slotguard.manifest.LabelSelector;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Value;
import io.slotguard.policy.Policy.Exemption;
import io.slotguard.policy.Policy.Limits;
import io.slotguard.policy.Policy.Match;
import io.slotguard.policy.Policy.Range;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a FlinkCapacityPolicy, and refuses what its CRD would refuse. */
public final class PolicyReader {
  private static final List<String> COUNTS =
      List.of(Policy.PARALLELISM, Policy.SLOTS, Policy.TASK_MANAGERS);
  private static final List<String> QUANTITIES = List.of(Resources.CPU, Resources.MEMORY);

  private PolicyReader() {}

  /** Throws a {@link FieldException} at the first mistake. */
  public static Policy read(Value policy) {
    Value spec = policy.get("spec");
    spec.allowOnly(List.of("match", "mode", "rules", "budget", "limits", "exemptions"));
    Value budget = spec.get("budget");
    budget.allowOnly(
        List.of("scope", Policy.SLOTS, Policy.TASK_MANAGERS, Resources.CPU, Resources.MEMORY));
    return new Policy(
        policy.get("metadata").get("name").requiredText(),
        match(spec.get("match")),
        Mode.named(spec.get("mode").oneOf(List.of("enforce", "warn", "audit"), "enforce")),
        rules(spec.get("rules")),
        amounts(budget),
        budget.get("scope").oneOf(List.of("Namespace", "Shared"), "Namespace").equals("Shared"),
        limits(spec.get("limits")),
        spec.get("exemptions").items().stream().map(PolicyReader::exemption).toList());
  }

  private static Match match(Value match) {
    match.allowOnly(List.of("namespaces", "namespaceSelector", "selector"));
    return new Match(
        Set.copyOf(match.get("namespaces").texts()),
        selector(match.get("namespaceSelector")),
        selector(match.get("selector")));
  }

  private static LabelSelector selector(Value selector) {
    selector.allowOnly(List.of("matchLabels", "matchExpressions"));
    for (Value expression : selector.get("matchExpressions").items()) {
      expression.allowOnly(List.of("key", "operator", "values"));
      expression.get("key").requiredText();
      expression.get("operator").requiredText();
      String operator =
          expression.get("operator").oneOf(List.of("In", "NotIn", "Exists", "DoesNotExist"), "");
      if (operator.endsWith("In") == expression.get("values").items().isEmpty()) {
        throw expression
            .get("values")
            .problem("must be given with In and NotIn, and with no other operator");
      }
    }
    return LabelSelector.read(selector);
  }

  private static Map<RuleId, Action> rules(Value rules) {
    Map<RuleId, Action> actions = new EnumMap<>(RuleId.class);
    for (Value entry : rules.entries()) {
      String action = entry.oneOf(List.of("deny", "warn", "audit", "ignore"), "");
      actions.put(rule(entry.key(), entry), Action.valueOf(action.toUpperCase(Locale.ROOT)));
    }
    return actions;
  }

  private static RuleId rule(String id, Value place) {
    RuleId rule = RuleId.named(id);
    if (rule == null) {
      throw place.problem(
          "names the unknown rule "
              + Text.quoted(id)
              + "; the rules are "
              + Arrays.toString(RuleId.values()));
    }
    return rule;
  }

  private static Resources amounts(Value holder) {
    Map<String, Long> amounts = new HashMap<>();
    for (Value entry : holder.entries()) {
      if (COUNTS.contains(entry.key())) {
        if (entry.integer() < 0) {
          throw entry.mustBe("0 or more");
        }
        amounts.put(entry.key(), (long) entry.integer());
      } else if (QUANTITIES.contains(entry.key())) {
        amounts.put(entry.key(), Quantities.toAmount(entry.key(), notNegative(entry)));
      }
    }
    return Resources.of(amounts);
  }

  private static Limits limits(Value limits) {
    limits.allowOnly(
        List.of(
            Policy.PARALLELISM,
            Policy.SLOTS,
            Policy.TASK_MANAGERS,
            Resources.CPU,
            Resources.MEMORY,
            "memoryPerCore",
            "memoryPerSlot",
            "slotsPerCore"));
    return new Limits(
        amounts(limits),
        range(limits.get("memoryPerCore")),
        range(limits.get("memoryPerSlot")),
        range(limits.get("slotsPerCore")));
  }

  private static Range range(Value range) {
    range.allowOnly(List.of("min", "max"));
    Value min = range.get("min");
    Value max = range.get("max");
    if (min.isPresent() && max.isPresent() && notNegative(min).compareTo(notNegative(max)) > 0) {
      throw min.problem(
          "is " + Text.echo(min.text()) + ", above the max of " + Text.echo(max.text()));
    }
    return new Range(
        min.isPresent() ? notNegative(min) : null, max.isPresent() ? notNegative(max) : null);
  }

  private static BigDecimal notNegative(Value quantity) {
    if (quantity.quantity().signum() < 0) {
      throw quantity.mustBe("0 or more");
    }
    return quantity.quantity();
  }

  private static Exemption exemption(Value exemption) {
    exemption.allowOnly(List.of("namespace", "name", "rules", "until", "reason"));
    Set<RuleId> rules = EnumSet.noneOf(RuleId.class);
    exemption.get("rules").items().forEach(item -> rules.add(rule(item.text(), item)));
    return new Exemption(
        exemption.get("namespace").requiredText(),
        exemption.get("name").requiredText(),
        rules,
        instant(exemption.get("until")),
        exemption.get("reason").requiredText());
  }

  private static @Nullable Instant instant(Value time) {
    try {
      return time.isPresent() ? OffsetDateTime.parse(time.text()).toInstant() : null;
    } catch (DateTimeParseException unreadable) {
      throw time.mustBe("a time such as 2027-03-01T00:00:00Z");
    }
  }
}
