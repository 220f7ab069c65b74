package io.slotguard.demand;

import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Value;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/**
 * One container's requests and limits, in thousandths of every unit: Kubernetes keeps {@code
 * memory: 64m} as 0.064 bytes, and rounds only a pod's total.
 */
public record Container(String name, Kind kind, Resources requests, Resources limits) {
  public static final String MAIN = "flink-main-container";

  public enum Kind {
    REGULAR,
    INIT,
    /** An init container with {@code restartPolicy: Always}, which keeps running. */
    SIDECAR
  }

  /** A missing request copies the limit, as the API server does before anything else. */
  public Container {
    requests = limits.overriddenBy(requests);
  }

  static Container read(Value container, boolean isInit) {
    Kind kind = Kind.REGULAR;
    if (isInit) {
      kind = container.get("restartPolicy").text().equals("Always") ? Kind.SIDECAR : Kind.INIT;
    }
    Value resources = container.get("resources");
    return new Container(
        container.get("name").text(),
        kind,
        amounts(resources.get("requests")),
        amounts(resources.get("limits")));
  }

  /** Reads a resource list in thousandths. */
  public static Resources amounts(Value list) {
    if (!list.isPresent()) {
      return Resources.NONE;
    }
    Map<String, Long> amounts = new HashMap<>();
    list.entries().forEach(entry -> amounts.put(entry.key(), thousandths(entry)));
    return Resources.of(amounts);
  }

  static long thousandths(Value quantity) {
    BigDecimal units = quantity.quantity();
    if (units.signum() < 0) {
      throw quantity.mustBe("0 or more");
    }
    return thousandths(units);
  }

  static long thousandths(BigDecimal units) {
    return Quantities.roundedUp(units.movePointRight(3));
  }

  /** Thousandths to millicores, bytes or units. */
  public static long toAmount(String resource, long thousandths) {
    return resource.equals(Resources.CPU) || thousandths == Long.MAX_VALUE
        ? thousandths
        : Quantities.divideRoundingUp(thousandths, 1000);
  }

  /** Thousandths as people type the amount. */
  public static String readable(String resource, long thousandths) {
    return Quantities.readable(resource, toAmount(resource, thousandths));
  }

  /** The Flink CRDs take a quantity as an integer or a string, unlike a Pod's own schema. */
  static void requireIntOrString(Value quantity) {
    if (quantity.node().isFloatingPointNumber()) {
      throw quantity.problem(
          "is the bare decimal "
              + quantity.text()
              + ", which the Flink CRD refuses; put it in quotes");
    }
  }
}
