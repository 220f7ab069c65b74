package io.slotguard.demand.pods;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.slotguard.demand.config.BoundedCache;
import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.FlinkVersion;
import io.slotguard.demand.config.Keys;
import io.slotguard.demand.config.Setting;
import io.slotguard.demand.config.Trait;
import io.slotguard.manifest.InputLimits;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessSpec;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.apache.flink.runtime.jobmanager.JobManagerProcessSpec;
import org.apache.flink.runtime.jobmanager.JobManagerProcessUtils;
import org.apache.flink.runtime.resourcemanager.WorkerResourceSpec;
import org.jspecify.annotations.Nullable;

/** The memory settings of one JobManager or TaskManager, split by Flink's own classes. */
public record ProcessMemory(
    Role role, Map<String, String> settings, FlinkVersion version, boolean standalone) {
  /** Flink's default maximum for JVM overhead, and in old versions for network memory. */
  static final long DEFAULT_MAX = 1L << 30;

  private static final BoundedCache<ProcessMemory, Split> SPLITS = new BoundedCache<>(512);
  private static final int LONGEST_VALUE = 64;
  private static final List<String> FIXED_FOR_ROCKSDB =
      List.of(Keys.ROCKSDB_PER_SLOT, Keys.ROCKSDB_PER_POD);

  /** Flink counts a container's MiB in 32 bits. */
  private static final long LARGEST_PROCESS = Integer.MAX_VALUE * Quantities.MEBIBYTE;

  /**
   * The result: the sizes of the process and its JVM heap, with a TaskManager's parts, or Flink's
   * reason for refusing.
   */
  public record Split(
      long processBytes,
      long heapBytes,
      @Nullable TaskManagerMemory parts,
      @Nullable String refusal) {}

  static ProcessMemory of(Role role, FlinkConfig config, FlinkVersion version, boolean standalone) {
    Map<String, String> settings = new HashMap<>();
    for (Setting setting : config.all()) {
      if (isMemoryKey(role, setting.key())
          || (role == Role.TASK_MANAGER && FIXED_FOR_ROCKSDB.contains(setting.key()))) {
        settings.put(setting.key(), Text.shortened(setting.value(), LONGEST_VALUE));
      }
      if (settings.size() > InputLimits.MEMORY_SETTINGS) {
        throw setting.problem(
            "is past the limit of "
                + InputLimits.MEMORY_SETTINGS
                + " memory settings for a "
                + role);
      }
    }
    return new ProcessMemory(role, settings, version, standalone);
  }

  static boolean isMemoryKey(Role role, String key) {
    int rest = role.component.length();
    return key.startsWith(role.component)
        && (key.startsWith(".memory.", rest)
            || key.startsWith(".network.memory.", rest)
            || isFlink1Only(key));
  }

  static boolean isFlink1Only(String key) {
    return key.equals(Keys.NETWORK_BUFFERS)
        || key.endsWith("manager.heap.size")
        || key.endsWith("manager.heap.mb");
  }

  public Split split() {
    return SPLITS.get(this, 1L + settings.size() / 4, ProcessMemory::compute);
  }

  public ProcessMemory with(String key, long bytes) {
    ProcessMemory copy = without(key);
    copy.settings.put(key, Long.toString(bytes));
    return copy;
  }

  public ProcessMemory without(String key) {
    Map<String, String> copy = new HashMap<>(settings);
    copy.remove(key);
    return new ProcessMemory(role, copy, version, standalone);
  }

  /** The setting in force under a key or one of its old names. */
  public @Nullable Setting get(String key) {
    return Stream.concat(Stream.of(key), Keys.oldNames(key).stream())
        .filter(settings::containsKey)
        .findFirst()
        .map(
            name ->
                new Setting(
                    name, requireNonNull(settings.get(name)), null, "the " + role + "'s memory"))
        .orElse(null);
  }

  /**
   * Whether the JVM's overhead is also room for what tasks allocate natively, as a setting of its
   * size or of RocksDB's shows.
   */
  public boolean hasNativeUse() {
    return settings.keySet().stream()
        .anyMatch(key -> key.contains(".jvm-overhead.") || FIXED_FOR_ROCKSDB.contains(key));
  }

  /** Whether an old version's own maximum holds. It does not for a stated number of buffers. */
  boolean capsNetwork() {
    boolean isByCount =
        get(Keys.NETWORK_BUFFERS) != null
            && get(Keys.NETWORK_MIN) == null
            && get(Keys.NETWORK_FRACTION) == null;
    return version.has(Trait.NETWORK_CAPPED_BY_DEFAULT)
        && get(Keys.NETWORK_MAX) == null
        && !isByCount;
  }

  /** Whether any of the settings gives a size from which Flink can derive the others. */
  boolean statesASize() {
    String memory = role.component + ".memory.";
    if (settings.containsKey(role.processSizeKey) || settings.containsKey(memory + "flink.size")) {
      return true;
    }
    return role == Role.JOB_MANAGER
        ? settings.containsKey(memory + "heap.size")
            || (version.has(Trait.LEGACY_MEMORY_KEYS)
                && settings.keySet().stream().anyMatch(ProcessMemory::isFlink1Only))
        : settings.containsKey(memory + "task.heap.size")
            && (settings.containsKey(Keys.MANAGED_SIZE) || settings.containsKey(memory + "size"));
  }

  private Split compute() {
    try {
      Split split = role == Role.JOB_MANAGER ? splitJobManager() : splitTaskManager();
      return split.processBytes() > LARGEST_PROCESS
          ? new Split(0, 0, null, "Flink cannot size a container above 2 PiB")
          : split;
    } catch (RuntimeException refused) {
      String reason =
          requireNonNullElse(refused.getMessage(), "its parts add up to less than nothing");
      return new Split(0, 0, null, reason.replace(role + " memory configuration failed: ", ""));
    }
  }

  private Split splitJobManager() {
    JobManagerProcessSpec spec =
        JobManagerProcessUtils.processSpecFromConfigWithNewOptionToInterpretLegacyHeap(
            Configuration.fromMap(settings), JobManagerOptions.TOTAL_PROCESS_MEMORY);
    return new Split(
        spec.getTotalProcessMemorySize().getBytes(),
        spec.getJvmHeapMemorySize().getBytes(),
        null,
        null);
  }

  private Split splitTaskManager() {
    if (capsNetwork()) {
      return with(Keys.NETWORK_MAX, DEFAULT_MAX).splitTaskManager();
    }
    // The operator sizes the pod with Flink 1.20's classes; the image's own Flink then splits it.
    Configuration configuration =
        TaskExecutorProcessUtils.getConfigurationMapLegacyTaskManagerHeapSizeToConfigOption(
            Configuration.fromMap(settings), TaskManagerOptions.TOTAL_PROCESS_MEMORY);
    TaskExecutorProcessSpec spec = TaskExecutorProcessUtils.processSpecFromConfig(configuration);
    long processBytes = spec.getTotalProcessMemorySize().getBytes();
    if (!version.has(Trait.LEGACY_MEMORY_KEYS)
        && settings.keySet().stream().anyMatch(ProcessMemory::isFlink1Only)) {
      Map<String, String> stillRead = new HashMap<>(settings);
      stillRead.keySet().removeIf(ProcessMemory::isFlink1Only);
      configuration = Configuration.fromMap(stillRead);
      spec = TaskExecutorProcessUtils.processSpecFromConfig(configuration);
    }
    if (!standalone && version.has(Trait.OVERHEAD_REDERIVED)) {
      configuration.removeConfig(TaskManagerOptions.TOTAL_PROCESS_MEMORY);
      configuration.removeConfig(TaskManagerOptions.TOTAL_FLINK_MEMORY);
      spec =
          TaskExecutorProcessUtils.processSpecFromWorkerResourceSpec(
              configuration, WorkerResourceSpec.fromTaskExecutorProcessSpec(spec));
      processBytes = spec.getTotalProcessMemorySize().getBytes();
    }
    TaskManagerMemory parts =
        new TaskManagerMemory(
            spec.getFlinkMemory().getFrameworkHeap().getBytes(),
            spec.getTaskHeapSize().getBytes(),
            spec.getFlinkMemory().getFrameworkOffHeap().getBytes(),
            spec.getTaskOffHeapSize().getBytes(),
            spec.getNetworkMemSize().getBytes(),
            spec.getManagedMemorySize().getBytes(),
            spec.getJvmMetaspaceSize().getBytes(),
            spec.getJvmOverheadSize().getBytes());
    return new Split(processBytes, parts.frameworkHeap() + parts.taskHeap(), parts, null);
  }
}
