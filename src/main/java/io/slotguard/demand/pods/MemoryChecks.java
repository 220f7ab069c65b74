package io.slotguard.demand.pods;

import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.Keys;
import io.slotguard.demand.config.Note;
import io.slotguard.demand.config.Notes;
import io.slotguard.demand.config.Setting;
import io.slotguard.manifest.Field;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Text;
import java.util.regex.Pattern;

/** Notes a role's memory that is missing, that Flink refuses, or that leaves too little heap. */
record MemoryChecks(Role role, Field roleField, FlinkConfig config, Notes notes) {
  /** The least that Flink itself recommends. */
  static final long JOB_MANAGER_HEAP = 128 * Quantities.MEBIBYTE;

  /**
   * Counted on the whole JVM heap, which tasks share with the framework: a TaskManager of 1 GiB has
   * under 26 MiB of task heap, and runs small jobs.
   */
  static final long HEAP_A_SLOT = 32 * Quantities.MEBIBYTE;

  /** With less, the tasks live on what the framework happens to leave. */
  private static final long TASK_HEAP = 16 * Quantities.MEBIBYTE;

  private static final double DEFAULT_FRACTION = 0.1;
  private static final Pattern SMALL_NUMBER = Pattern.compile("\\s*+[1-9]\\d{0,5}+\\s*+");
  private static final Pattern SIZE_KEY =
      Pattern.compile("\\w+\\.(network\\.memory|memory\\.[\\w.-]+)\\.(size|min|max)");

  /** Whether Flink starts with this memory. */
  boolean accept(ProcessMemory memory, ProcessMemory.Split split, int slotsEach) {
    Field specMemory = roleField.child("resource").child("memory");
    if (!memory.statesASize()) {
      notes.unset(
          specMemory, "is required: nothing that Flink reads gives the " + role + " a memory size");
      return false;
    }
    config.own().forEach(this::noteUnitless);
    String refusal = split.refusal();
    if (refusal == null) {
      noteCut(role.component + ".memory.jvm-overhead.", split.processBytes());
      if (split.parts() != null && memory.capsNetwork()) {
        noteCut("taskmanager.memory.network.", split.parts().flinkMemory());
      }
      noteTight(split, slotsEach);
      return true;
    }
    // Flink names the key of a value that it cannot parse; that is a bad value, not a bad split.
    config.all().forEach(setting -> requireParsable(setting, refusal));
    Setting size = config.get(role.processSizeKey);
    long bytes = size == null ? 0 : size.asBytes();
    String subject =
        size == null
            ? "'s memory"
            : " of " + Quantities.readable(Resources.MEMORY, bytes) + " (" + size.origin() + ")";
    String message = "Flink cannot split a " + role + subject + "\n" + Text.printable(refusal);
    notes.add(Note.Kind.MEMORY, size == null ? roleField : size.place(), message, -bytes);
    return false;
  }

  private void noteUnitless(Setting setting) {
    String key = setting.key();
    if (ProcessMemory.isMemoryKey(role, key)
        && SMALL_NUMBER.matcher(setting.value()).matches()
        && SIZE_KEY.matcher(key).matches()) {
      long number = setting.asBytes();
      String meant =
          key.equals(role.processSizeKey)
              ? RefusedMemory.mebibytesMeant(number) + "m"
              : number + "m or " + number + "g";
      notes.ignored(
          setting.place(),
          "is %s, since a size with no unit is in bytes; write %s"
              .formatted(Text.count(number, "byte"), meant));
    }
  }

  /** Notes a raised fraction that its default maximum undoes. */
  private void noteCut(String part, long whole) {
    Setting fraction = config.get(part + "fraction");
    if (fraction == null
        || fraction.field() == null
        || fraction.asDouble() <= DEFAULT_FRACTION
        || config.get(part + "max") != null) {
      return;
    }
    long asked = (long) (fraction.asDouble() * whole) / Quantities.MEBIBYTE;
    if (asked > ProcessMemory.DEFAULT_MAX / Quantities.MEBIBYTE) {
      notes.ignored(
          fraction.place(),
          "asks for %dm, and the default of %smax holds it to 1g; set that to %dm"
              .formatted(asked, part, asked));
    }
  }

  private void requireParsable(Setting setting, String refusal) {
    boolean named =
        refusal.contains(setting.key()) || refusal.contains(Keys.current(setting.key()));
    if (named && ProcessMemory.isMemoryKey(role, setting.key())) {
      if (setting.key().matches(".*(fraction|Buffers|\\.mb)")) {
        setting.asDouble();
      } else {
        setting.asBytes();
      }
    }
  }

  private void noteTight(ProcessMemory.Split split, int slotsEach) {
    TaskManagerMemory parts = split.parts();
    long heapBytes = split.heapBytes();
    long needed = parts == null ? JOB_MANAGER_HEAP : HEAP_A_SLOT * slotsEach;
    long lacking = Math.max(needed - heapBytes, parts == null ? 0 : TASK_HEAP - parts.taskHeap());
    if (lacking <= 0) {
      return;
    }
    String shortage = mebibytes(heapBytes) + " of heap and needs " + mebibytes(needed);
    if (parts != null && heapBytes < needed) {
      shortage =
          "%s of heap for each of its %s, and a slot needs %s"
              .formatted(
                  mebibytes(heapBytes / slotsEach),
                  Text.count(slotsEach, "slot"),
                  mebibytes(HEAP_A_SLOT));
    } else if (parts != null) {
      shortage = "only " + mebibytes(parts.taskHeap()) + " of task heap";
    }
    Setting heap = config.get(role.heapKey);
    Setting size = heap == null ? config.get(role.processSizeKey) : heap;
    notes.add(
        Note.Kind.TIGHT,
        size == null ? roleField : size.place(),
        "a %s of %s has %s; raise %s"
            .formatted(
                role,
                Quantities.readable(Resources.MEMORY, split.processBytes()),
                shortage,
                size == null ? "its memory" : size.origin()),
        lacking);
  }

  private static String mebibytes(long bytes) {
    return bytes / Quantities.MEBIBYTE + "Mi";
  }
}
