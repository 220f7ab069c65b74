package io.slotguard.cluster;

import io.slotguard.demand.Container;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Value;
import java.util.ArrayList;
import java.util.List;

/** A LimitRange's items for containers and pods. Amounts are in thousandths. */
public record LimitRange(String name, List<Item> items) {
  public record Item(
      boolean bindsPod,
      Resources min,
      Resources max,
      Resources maxRatio,
      Resources defaultLimits,
      Resources defaultRequests) {}

  static LimitRange read(Value range) {
    List<Item> items = new ArrayList<>();
    for (Value item : range.get("spec").get("limits").items()) {
      String type = item.get("type").text();
      Resources min = Container.amounts(item.get("min"));
      Resources max = Container.amounts(item.get("max"));
      Resources ratio = Container.amounts(item.get("maxLimitRequestRatio"));
      if (type.equals("Pod")) {
        items.add(new Item(true, min, max, ratio, Resources.NONE, Resources.NONE));
      } else if (type.equals("Container")) {
        // The API server completes the defaults when it stores a range; a file has not been through
        // it.
        Resources limits = max.overriddenBy(Container.amounts(item.get("default")));
        items.add(
            new Item(
                false,
                min,
                max,
                ratio,
                limits,
                min.overriddenBy(limits)
                    .overriddenBy(Container.amounts(item.get("defaultRequest")))));
      }
    }
    return new LimitRange(range.get("metadata").get("name").text(), List.copyOf(items));
  }

  Container withDefaults(Container container) {
    Resources requests = container.requests();
    Resources limits = container.limits();
    for (Item item : items) {
      requests = item.defaultRequests().overriddenBy(requests);
      limits = item.defaultLimits().overriddenBy(limits);
    }
    return new Container(container.name(), container.kind(), requests, limits);
  }
}
