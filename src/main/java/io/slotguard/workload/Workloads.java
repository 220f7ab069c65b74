package io.slotguard.workload;

import io.slotguard.manifest.WorkloadId;
import io.slotguard.manifest.WorkloadKind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/** One namespace's workloads, with the session jobs summed by cluster. */
public record Workloads(
    PMap<WorkloadId, StoredWorkload> byId,
    PMap<WorkloadId, SessionJobs> jobsByCluster,
    PMap<Injection, Long> injections) {
  public static final Workloads NONE =
      new Workloads(TreePMap.empty(), TreePMap.empty(), HashTreePMap.empty());

  /**
   * What other webhooks add to the pods of most of those that get anything, as a guess at what a
   * new one will get.
   */
  public Injection commonestInjection() {
    return injections.entrySet().stream()
        .max(
            Map.Entry.<Injection, Long>comparingByValue()
                .thenComparing(each -> each.getKey().toString()))
        .map(each -> each.getKey().from(Injection.Source.NEIGHBOURS))
        .orElse(Injection.NONE);
  }

  /** In name order. */
  public Collection<StoredWorkload> all() {
    return byId.values();
  }

  public @Nullable StoredWorkload get(WorkloadId id) {
    return byId.get(id);
  }

  /** The session jobs that name a FlinkDeployment. */
  public SessionJobs jobsOn(WorkloadId cluster) {
    return jobsByCluster.getOrDefault(cluster, SessionJobs.NONE);
  }

  /** The account of a FlinkDeployment or its pods: its blue/green parent's, or its own. */
  public WorkloadId accountOf(WorkloadId id) {
    WorkloadId parentId = BlueGreen.parentOf(id);
    StoredWorkload parent = parentId == null ? null : get(parentId);
    if (parent == null) {
      return id;
    }
    StoredWorkload child = get(id);
    boolean owned =
        child == null || (!child.ownerUid().isEmpty() && child.ownerUid().equals(parent.uid()));
    return owned ? parent.id() : id;
  }

  /** The names under which a blue/green parent has children, or may have. */
  public List<WorkloadId> childrenOf(WorkloadId parent) {
    return BlueGreen.childrenOf(parent).stream()
        .filter(child -> accountOf(child).equals(parent))
        .toList();
  }

  /**
   * The workload whose status and pods show what {@code id} takes: itself, or a blue/green parent's
   * active child.
   */
  public @Nullable StoredWorkload witnessOf(WorkloadId id) {
    StoredWorkload witness = id.kind() == WorkloadKind.BLUE_GREEN ? null : get(id);
    for (WorkloadId childId : childrenOf(id)) {
      StoredWorkload child = get(childId);
      if (child != null && (witness == null || child.lifecycle() == Lifecycle.RUNNING)) {
        witness = child;
      }
    }
    return witness;
  }

  public Workloads with(WorkloadId id, @Nullable StoredWorkload workload) {
    StoredWorkload previous = byId.get(id);
    PMap<WorkloadId, SessionJobs> jobs = jobsByCluster;
    if (previous != null && previous.sessionCluster() != null) {
      SessionJobs rest = jobsOn(previous.sessionCluster()).without(id);
      jobs = PMaps.set(jobs, previous.sessionCluster(), rest.ids().isEmpty() ? null : rest);
    }
    if (workload != null && workload.sessionCluster() != null) {
      jobs =
          jobs.plus(
              workload.sessionCluster(),
              jobs.getOrDefault(workload.sessionCluster(), SessionJobs.NONE)
                  .with(id, JobLoads.of(workload.sizes())));
    }
    return new Workloads(
        PMaps.set(byId, id, workload),
        jobs,
        counting(counting(injections, previous, -1), workload, 1));
  }

  private static PMap<Injection, Long> counting(
      PMap<Injection, Long> counts, @Nullable StoredWorkload workload, int change) {
    if (workload == null || workload.pods().injected().isEmpty()) {
      return counts;
    }
    long count = counts.getOrDefault(workload.pods().injected(), 0L) + change;
    return PMaps.set(counts, workload.pods().injected(), count == 0 ? null : count);
  }
}
