package io.slotguard.demand.pods;

import io.slotguard.demand.config.CapacityKeys;
import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.FlinkVersion;
import io.slotguard.demand.config.Keys;
import io.slotguard.demand.config.Notes;
import io.slotguard.demand.config.Setting;
import io.slotguard.demand.config.Trait;
import io.slotguard.manifest.FieldException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds keys in a manifest's configuration that Flink will not read, or cannot hold together. */
public final class IgnoredSettings {

  /** Each costs a comparison with every known key, and no typed configuration has more. */
  private static final int MOST_SPELLINGS_CHECKED = 1000;

  private IgnoredSettings() {}

  public static void note(FlinkConfig config, FlinkVersion version, Notes notes) {
    List<Setting> own = config.own();
    noteUnread(own, notes);
    for (Setting setting : own) {
      String key = setting.key();
      Setting stronger = config.exactly(Keys.current(key));
      // A typed field that replaces an old key has been reported where it did so.
      if (stronger != null
          && !stronger.key().equals(key)
          && stronger.origin().startsWith(stronger.key())) {
        noteOverridden(setting, stronger, notes);
      }
      if (key.equals(Keys.MANAGED_FRACTION) && config.get(Keys.MANAGED_SIZE) != null) {
        notes.ignored(setting.place(), "is overridden by " + Keys.MANAGED_SIZE);
      }
      if (ProcessMemory.isFlink1Only(key)) {
        noteLegacyMemory(setting, config, version, notes);
      }
      if (version.has(Trait.NESTED_CONFIGURATION)) {
        noteOverlap(setting, config, notes);
      }
    }
  }

  /** Notes the keys that look as if they set capacity, and that nothing reads. */
  public static void noteUnread(List<Setting> settings, Notes notes) {
    for (Setting setting : settings.subList(0, Math.min(settings.size(), MOST_SPELLINGS_CHECKED))) {
      String meant = CapacityKeys.meant(setting.key());
      if (meant != null) {
        notes.ignored(
            setting.place(),
            meant.equalsIgnoreCase(setting.key())
                ? "is not read: keys are case-sensitive, and Flink's is " + meant
                : "is no key that Flink or its operator reads; the nearest is " + meant);
      } else if (setting.key().equals(Keys.CDC_PARALLELISM)) {
        notes.ignored(
            setting.place(),
            "is not read by Flink; Flink CDC takes it from its pipeline file only");
      }
    }
  }

  static void noteOverridden(@Nullable Setting weaker, Setting stronger, Notes notes) {
    if (weaker != null && weaker.field() != null && differ(weaker, stronger)) {
      notes.ignored(weaker.field(), "is overridden by " + stronger.origin());
    }
  }

  /** Whether two settings mean different things, however each is spelt. */
  private static boolean differ(Setting left, Setting right) {
    if (left.value().equalsIgnoreCase(right.value())) {
      return false;
    }
    try {
      boolean isNumber = right.key().matches(".*(cpu.*|factor|fraction)");
      return isNumber ? left.asDouble() != right.asDouble() : left.asBytes() != right.asBytes();
    } catch (FieldException unreadable) {
      return true;
    }
  }

  private static void noteLegacyMemory(
      Setting setting, FlinkConfig config, FlinkVersion version, Notes notes) {
    Role role =
        setting.key().startsWith(Role.JOB_MANAGER.component) ? Role.JOB_MANAGER : Role.TASK_MANAGER;
    Setting size = config.get(role.processSizeKey);
    if (!version.has(Trait.LEGACY_MEMORY_KEYS)) {
      notes.ignored(setting.place(), "is not read by Flink " + version);
    } else if (size != null
        && role == Role.TASK_MANAGER
        && !setting.key().equals(Keys.NETWORK_BUFFERS)) {
      notes.ignored(setting.place(), "is overridden by " + size.origin());
    }
  }

  /**
   * The operator writes Flink 2's configuration as nested YAML, where a key cannot also be a
   * section.
   */
  private static void noteOverlap(Setting setting, FlinkConfig config, Notes notes) {
    String key = setting.key();
    for (int dot = key.indexOf('.'); dot > 0; dot = key.indexOf('.', dot + 1)) {
      Setting section = config.exactly(key.substring(0, dot));
      if (section != null && !Keys.current(section.key()).equals(section.key())) {
        notes.invalid(
            section.problem(
                "overlaps "
                    + setting.origin()
                    + ", which the operator cannot deploy on Flink 2; use "
                    + Keys.current(section.key())));
      }
    }
  }
}
