package io.slotguard.limits;

import io.slotguard.manifest.Quantities;
import io.slotguard.workload.pods.Footprint;

/**
 * One line of a limit, as one namespace stands against it.
 *
 * @param promised to the namespace's Flink workloads
 * @param others held by other pods and objects, and by the other namespaces that share the limit
 * @param reserved the part of both that is held for applies which are not stored yet
 * @param outgrown the part of both by which workloads have outgrown their manifests
 */
public record Allowance(
    Limit source, String resource, long promised, long others, long reserved, long outgrown) {
  /** It counts finished pods too, which the view does not hold. */
  static final String STORED_PODS = "count/pods";

  public Bound bound() {
    return new Bound(source.id().kind(), source.id().name(), resource);
  }

  public long limit() {
    return source.amounts().get(resource);
  }

  /** False where a scope or a selector leaves some workloads out. */
  public boolean bindsAll() {
    return source.meter().coversAll();
  }

  public long taken() {
    return Quantities.add(promised, others);
  }

  public long left() {
    return Math.max(0, limit() - taken());
  }

  /** Whether a need would fit, had no workload outgrown its manifest. */
  public boolean heldBeforeGrowth(long need) {
    return need <= limit() - (taken() - outgrown);
  }

  /** The most that the namespace's Flink workloads may hold together. */
  public long available() {
    return Math.max(0, limit() - others);
  }

  public long needOf(Footprint pods) {
    return source.meter().measure(pods, resource);
  }
}
