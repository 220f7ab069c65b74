package io.slotguard.manifest;

import java.util.Comparator;

/** Names one workload. */
public record WorkloadId(WorkloadKind kind, String namespace, String name)
    implements Comparable<WorkloadId> {
  private static final Comparator<WorkloadId> ORDER =
      Comparator.comparing(WorkloadId::namespace)
          .thenComparing(WorkloadId::name)
          .thenComparing(WorkloadId::kind);

  @Override
  public int compareTo(WorkloadId other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return kind + " " + Text.printable(namespace + "/" + name);
  }
}
