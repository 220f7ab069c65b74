package io.slotguard.manifest;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The Flink operator's resources that take capacity. */
public enum WorkloadKind {
  DEPLOYMENT("FlinkDeployment"),
  SESSION_JOB("FlinkSessionJob"),
  BLUE_GREEN("FlinkBlueGreenDeployment");

  public static final String GROUP = "flink.apache.org";
  public static final String VERSION = "v1beta1";
  public static final String API_VERSION = GROUP + "/" + VERSION;

  private final String kind;

  WorkloadKind(String kind) {
    this.kind = kind;
  }

  public static @Nullable WorkloadKind named(String kind) {
    for (WorkloadKind each : values()) {
      if (each.kind.equals(kind)) {
        return each;
      }
    }
    return null;
  }

  public String plural() {
    return kind.toLowerCase(Locale.ROOT) + "s";
  }

  @Override
  public String toString() {
    return kind;
  }
}
