package io.slotguard.manifest;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Requirements on labels that must all hold. With none, everything matches. */
public record LabelSelector(List<Requirement> requirements) {
  public static final LabelSelector EVERYTHING = new LabelSelector(List.of());

  public LabelSelector {
    requirements = List.copyOf(requirements);
  }

  /** One expression of a label, node or scope selector. */
  public record Requirement(String key, String operator, Set<String> values) {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,19}");

    public Requirement(String key, String operator, List<String> values) {
      this(key, operator, Collections.unmodifiableSet(new LinkedHashSet<>(values)));
    }

    public static Requirement read(Value expression) {
      return new Requirement(
          expression.get("key").text(),
          expression.get("operator").text(),
          expression.get("values").texts());
    }

    public boolean holdsFor(@Nullable String value) {
      return switch (operator) {
        case "In" -> value != null && values.contains(value);
        case "NotIn" -> value == null || !values.contains(value);
        case "Exists" -> value != null;
        case "DoesNotExist" -> value == null;
        case "Gt" -> compareWith(value) > 0;
        case "Lt" -> compareWith(value) < 0;
        default -> false;
      };
    }

    private int compareWith(@Nullable String value) {
      String bound = values.size() == 1 ? values.iterator().next() : "";
      return value != null && INTEGER.matcher(value).matches() && INTEGER.matcher(bound).matches()
          ? new BigInteger(value).compareTo(new BigInteger(bound))
          : 0;
    }
  }

  /** Reads {@code matchLabels} and {@code matchExpressions}. */
  public static LabelSelector read(Value selector) {
    List<Requirement> all = new ArrayList<>(of(selector.get("matchLabels").textMap()).requirements);
    selector.get("matchExpressions").items().forEach(each -> all.add(Requirement.read(each)));
    return new LabelSelector(all);
  }

  public static LabelSelector of(Map<String, String> labels) {
    List<Requirement> requirements = new ArrayList<>();
    labels.forEach((key, value) -> requirements.add(new Requirement(key, "In", Set.of(value))));
    return new LabelSelector(requirements);
  }

  public boolean matches(Map<String, String> labels) {
    for (Requirement requirement : requirements) {
      if (!requirement.holdsFor(labels.get(requirement.key()))) {
        return false;
      }
    }
    return true;
  }
}
