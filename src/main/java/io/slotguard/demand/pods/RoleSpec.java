package io.slotguard.demand.pods;

import io.slotguard.demand.config.Notes;
import io.slotguard.demand.config.Setting;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Value;
import io.slotguard.pod.MilliResources;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.MemorySize;

/**
 * A role's {@code resource} or {@code resources}, read as the operator reads it.
 *
 * @param settings the keys that its CPU and memory set, over all other configuration
 * @param otherRequests what else goes onto the main container, as with {@code otherLimits}
 */
record RoleSpec(List<Setting> settings, MilliResources otherRequests, MilliResources otherLimits) {
  private static final String EPHEMERAL_STORAGE = "ephemeral-storage";
  private static final Pattern KUBERNETES_SIZE =
      Pattern.compile("(\\+?\\d+(?:[KMGTP]I|[MGTP])?)B?");
  private static final int LONGEST_SIZE = 63;

  static RoleSpec read(Role role, Value roleSpec, Notes notes) {
    Value resource = roleSpec.get("resource");
    Value resources = roleSpec.get("resources");
    Value requests = resources.get("requests");
    Value limits = resources.get("limits");
    Value memory = resource.get("memory");
    Value cpu = resource.get("cpu");
    Value storage = resource.get("ephemeralStorage");
    // The CRD and the operator check `resource` even where `resources` hides it.
    if (memory.node().isIntegralNumber()) {
      throw memory.mustBe(
          "a string with a unit, such as "
              + RefusedMemory.mebibytesMeant(memory.node().asLong())
              + "m");
    }
    long bytes = memory.isPresent() ? bytes(memory, memory.string()) : 0;
    double cores = cpu.isPresent() ? cpu.number() : 0;
    MilliResources stored =
        storage.string().isBlank()
            ? MilliResources.NONE
            : MilliResources.of(Map.of(EPHEMERAL_STORAGE, MilliResources.thousandths(storage)));
    List<Setting> settings = new ArrayList<>();
    if (!requests.entries().isEmpty() || !limits.entries().isEmpty()) {
      if (!resource.node().isEmpty()) {
        notes.ignored(
            resource.field(), "is ignored whole, because " + resources.field() + " is set");
      }
      RoleSpec typed = new RoleSpec(settings, others(requests), others(limits));
      settings.addAll(amount(role, Resources.CPU, resources, notes));
      settings.addAll(amount(role, Resources.MEMORY, resources, notes));
      return typed;
    }
    if (memory.isPresent()) {
      settings.add(Setting.inManifest(role.processSizeKey, Long.toString(bytes), memory.field()));
    }
    if (cpu.isPresent()) {
      settings.add(Setting.inManifest(role.cpuKey, Double.toString(cores), cpu.field()));
    }
    return new RoleSpec(settings, stored, stored);
  }

  /** The amount of one resource, and its limit factor where both request and limit are given. */
  private static List<Setting> amount(Role role, String resource, Value resources, Notes notes) {
    boolean isMemory = resource.equals(Resources.MEMORY);
    Value request = resources.get("requests").get(resource);
    Value limit = resources.get("limits").get(resource);
    Value amount = request.isPresent() ? request : limit;
    if (!amount.isPresent()) {
      return List.of();
    }
    BigDecimal size = positive(amount, isMemory);
    Setting stated =
        Setting.inManifest(
            isMemory ? role.processSizeKey : role.cpuKey,
            isMemory ? size.toPlainString() : Double.toString(size.doubleValue()),
            amount.field());
    if (!request.isPresent() || !limit.isPresent()) {
      return List.of(stated);
    }
    BigDecimal most = positive(limit, isMemory);
    if (size.compareTo(most) > 0) {
      throw request.problem(
          "is " + Text.echo(request.text()) + ", above its limit of " + Text.echo(limit.text()));
    }
    // The operator divides in Kubernetes' units even where it read the size in Flink's.
    double factor = limit.quantity().doubleValue() / request.quantity().doubleValue();
    if (factor > 1000 * (most.doubleValue() / size.doubleValue())) {
      notes.ignored(
          limit.field(),
          "is not the limit that the pod gets: the operator reads the request's m as thousandths here. Write both in Mi or Gi");
    }
    return List.of(
        stated,
        Setting.inManifest(
            role.key(resource + ".limit-factor"), Double.toString(factor), limit.field()));
  }

  private static BigDecimal positive(Value amount, boolean isMemory) {
    BigDecimal size =
        isMemory ? BigDecimal.valueOf(bytes(amount, amount.text())) : amount.quantity();
    if (size.signum() <= 0) {
      throw amount.mustBe("above 0");
    }
    return size;
  }

  private static MilliResources others(Value list) {
    Map<String, Long> others = new HashMap<>();
    for (Value entry : list.entries()) {
      TemplateChecks.requireIntOrString(entry);
      if (!TemplateChecks.isSetByFlink(entry.key())) {
        others.put(entry.key(), MilliResources.thousandths(entry));
      }
    }
    return MilliResources.of(others);
  }

  /**
   * Flink's syntax first, so that 1024m is MiB; then a whole Kubernetes quantity, loosely spelt.
   */
  private static long bytes(Value value, String text) {
    String size = text.length() > LONGEST_SIZE ? "" : text;
    try {
      // No unit of Flink's ends so, and its refusal is a costly exception.
      return size.endsWith("i") ? kubernetesBytes(value, size) : MemorySize.parseBytes(size);
    } catch (IllegalArgumentException notFlinkSyntax) {
      return kubernetesBytes(value, size);
    }
  }

  private static long kubernetesBytes(Value value, String text) {
    Matcher size = KUBERNETES_SIZE.matcher(text.strip().replace(" ", "").toUpperCase(Locale.ROOT));
    BigDecimal bytes = size.matches() ? Quantities.parse(size.group(1).replace('I', 'i')) : null;
    if (bytes == null || bytes.toBigInteger().bitLength() >= Long.SIZE) {
      throw value.mustBe("a whole size such as 1536m or 2Gi");
    }
    return bytes.longValue();
  }
}
