package io.slotguard.manifest;

/** How much input slotguard reads. Each is well above what people write. */
public final class InputLimits {
  /** One admission request, or one object of a file. */
  public static final int OBJECT_BYTES = 7 << 20;

  public static final int NESTING_DEPTH = 100;

  /** Values in one object, after YAML aliases are expanded. */
  public static final int VALUES = 500_000;

  /** YAML without a blank or line break; the scanner is quadratic in such a run. */
  public static final int UNBROKEN_TEXT = 1 << 20;

  /** Different resources, such as cpu or nvidia.com/gpu, in one pod. Sums copy them all. */
  public static final int RESOURCE_NAMES = 64;

  /** One role's memory settings; Flink has about 25. Each size that a fix tries copies them. */
  public static final int MEMORY_SETTINGS = 128;

  /** A pod's node selectors, affinity expressions and tolerations. Each is tried on every node. */
  public static final int NODE_CONDITIONS = 256;

  /** A pod's anti-affinity terms and their expressions. Each is tried on every other pod. */
  public static final int POD_CONDITIONS = 32;

  private InputLimits() {}
}
