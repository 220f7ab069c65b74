package io.slotguard.review;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.cluster.ClusterView;
import io.slotguard.manifest.Workload;
import io.slotguard.rules.Candidate;
import io.slotguard.workload.StoredWorkload;
import org.jspecify.annotations.Nullable;

/**
 * What is to be reviewed: a workload, the view that it meets, and what it replaces there.
 *
 * @param isUnreserved whether its reservation could not be written
 */
public record Change(Candidate candidate, Baseline baseline, boolean isUnreserved) {
  /**
   * A creation, or an update of {@code old}. With no {@code old}, a name that the view already
   * holds is an update all the same.
   */
  public static Change apply(Workload workload, @Nullable Workload old, ClusterView view) {
    Baseline baseline = Baseline.of(workload, old, view);
    return new Change(baseline.candidateFor(workload), baseline, false);
  }

  /** The same request, made in a later view. */
  public Change again(@Nullable Workload old, ClusterView later) {
    Baseline next = Baseline.of(candidate.workload(), old, later);
    return new Change(next.candidateLike(this), next, false);
  }

  /** A stored workload, with nothing to compare it with: every finding counts. */
  public static Change audit(StoredWorkload stored, ClusterView view) {
    return new Change(Candidate.stored(stored, view), new Baseline(view, null), false);
  }

  /** The same change, had the manifest been {@code edited}. */
  public Change to(JsonNode edited) {
    Workload workload = candidate.workload().withJson(edited);
    return new Change(baseline.candidateFor(workload), baseline, isUnreserved);
  }

  public Change unreserved() {
    return new Change(candidate, baseline, true);
  }
}
