package io.slotguard.workload;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.demand.Demand;
import io.slotguard.demand.DemandModel;
import io.slotguard.demand.Evidence;
import io.slotguard.demand.Run;
import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.OperatorDefaults;
import io.slotguard.demand.job.Size;
import io.slotguard.demand.job.SlotLoad;
import io.slotguard.demand.pods.FlinkCluster;
import io.slotguard.demand.program.HiddenValues;
import io.slotguard.manifest.Workload;
import io.slotguard.manifest.WorkloadId;
import io.slotguard.manifest.WorkloadKind;
import io.slotguard.pod.Container;
import io.slotguard.policy.Policy;
import io.slotguard.workload.pods.ClusterPods;
import io.slotguard.workload.pods.Footprint;
import io.slotguard.workload.pods.Labels;
import io.slotguard.workload.pods.LimitRange;
import io.slotguard.workload.pods.LivePod;
import io.slotguard.workload.pods.LivePods;
import io.slotguard.workload.pods.PodClasses;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sizes workloads and their pods as they would be in one namespace.
 *
 * @param configMaps the data of those given as inputs, by name
 */
public record Sizing(
    OperatorDefaults defaults,
    PodClasses classes,
    Collection<Policy> policies,
    NamespaceMetadata namespace,
    Collection<LimitRange> limitRanges,
    Map<String, Map<String, String>> configMaps,
    Workloads workloads) {

  public Demand demandOf(Workload workload) {
    return demandOf(workload, null);
  }

  /** The demand of an update. Its {@code old} object has a fresher status than the view. */
  public Demand demandOf(Workload workload, @Nullable Workload old) {
    Grounds grounds = groundsOf(workload, old);
    return demandOf(workload, grounds.host(), grounds.evidence());
  }

  /** All that a demand is computed from, beside the workload itself. */
  public record Grounds(OperatorDefaults defaults, @Nullable Demand host, Evidence evidence) {}

  public Grounds groundsOf(Workload workload, @Nullable Workload old) {
    StoredWorkload known = workloads.get(workload.id());
    boolean isFresh = old != null && old.json().has("status");
    Workload stored = isFresh || known == null ? old : known.workload();
    return new Grounds(
        defaults,
        hostDemandOf(workload),
        evidence(workload, stored, runsOf(isFresh || known == null ? old : null, known)));
  }

  /**
   * The value of {@link Run#ANNOTATION} that a workload is to be stored with, whatever it came
   * with. A change of spec records the last healthy run, and a blue/green child is handed its
   * family's.
   */
  public @Nullable String recordFor(Workload workload, @Nullable Workload old, Instant now) {
    String carried = old == null ? null : RunRecord.textOf(old);
    if (old != null && Specs.compare(old, workload) == Specs.Difference.NONE) {
      return carried;
    }
    List<Run> own = old == null ? List.of() : runsOf(old, workloads.get(workload.id()));
    return new RunHistory(this)
        .withFamily(workload, own).stream()
            .filter(Run::isHealthy)
            .findFirst()
            .map(run -> RunRecord.write(run, now))
            .orElse(carried);
  }

  private List<Run> runsOf(@Nullable Workload old, @Nullable StoredWorkload known) {
    if (old == null) {
      return known == null ? List.of() : known.runs();
    }
    return new RunHistory(this).of(old, known == null ? 0 : known.pods().taskManagers(), known);
  }

  /**
   * A workload as the view is to keep it. Null where it has not changed in anything that a review
   * reads.
   */
  public @Nullable StoredWorkload read(Workload whole, LivePods livePods) {
    StoredWorkload known = workloads.get(whole.id());
    String manifest = StoredWorkload.trimmed(whole);
    if (known != null && known.manifest().equals(manifest)) {
      return null;
    }
    // A demand holds on to parts of its spec.
    Workload workload =
        manifest.contains(HiddenValues.CODE_FIELD)
            ? StoredWorkload.parsed(whole.id(), manifest)
            : whole;
    StoredWorkload previous = known != null && known.uid().equals(workload.uid()) ? known : null;
    Map<LivePod, Long> live =
        workload.kind() == WorkloadKind.DEPLOYMENT
            ? livePods.ofCluster(workload.id().name())
            : Map.of();
    Set<String> names = RunningPods.containerNames(workload);
    if (previous != null && !previous.pods().isEmpty()) {
      // The pods that run may be those of a spec that the status no longer shows.
      live.keySet().stream()
          .flatMap(pod -> pod.containers().stream())
          .map(Container::name)
          .filter(previous.containerNames()::contains)
          .forEach(names::add);
    }
    RunningPods pods = RunningPods.after(previous, live, names);
    List<Run> runs = new RunHistory(this).of(workload, pods.taskManagers(), previous);
    return new StoredWorkload(
        workload.id(),
        workload.uid(),
        workload.metadata().path("generation").asLong(),
        Labels.kept(workload.labels()),
        BlueGreen.ownerUid(workload),
        workload.host(),
        manifest,
        Set.copyOf(names),
        pods,
        runs,
        sizesOf(workload, runs, hostDemandOf(workload)),
        BlueGreen.replacedBy(workload, previous));
  }

  /** After a change among its pods, which are evidence of its size. */
  public StoredWorkload observed(StoredWorkload stored, LivePods livePods) {
    RunningPods pods =
        RunningPods.after(stored, livePods.ofCluster(stored.id().name()), stored.containerNames());
    StoredWorkload seen = stored.with(pods, stored.runs(), stored.sizes());
    return pods.taskManagers() != stored.pods().taskManagers() && stored.demand().job() != null
        ? resized(seen)
        : seen;
  }

  /** After a change to something else that its demands are computed from. */
  public StoredWorkload resized(StoredWorkload stored) {
    Workload workload = stored.workload();
    List<Run> runs = runsOf(workload, stored);
    return stored.with(stored.pods(), runs, sizesOf(workload, runs, hostDemandOf(workload)));
  }

  private StoredWorkload.Sizes sizesOf(Workload stored, List<Run> runs, @Nullable Demand host) {
    Evidence evidence = evidence(stored, stored, runs);
    Prospects prospects = Prospects.of(stored, defaults);
    Demand stated = demandOf(stored, host, evidence);
    return new StoredWorkload.Sizes(
        prospects.lifecycle(),
        stated,
        prospects.certain().stream()
            .map(spec -> (spec.equals(stored) ? stated : demandOf(spec, host, evidence)).promised())
            .toList(),
        prospects.perhapsRefused() == null ? null : stated);
  }

  private Demand demandOf(Workload workload, @Nullable Demand host, Evidence evidence) {
    return DemandModel.of(workload, defaults, host, evidence);
  }

  private Evidence evidence(Workload spec, @Nullable Workload stored, List<Run> own) {
    StoredWorkload child =
        spec.kind() == WorkloadKind.BLUE_GREEN ? workloads.witnessOf(spec.id()) : null;
    Workload witness = child == null ? stored : child.workload();
    // A new side starts without what the autoscaler has chosen for the old one.
    boolean inherits =
        witness != null
            && witness.kind() != WorkloadKind.BLUE_GREEN
            && (child == null || !Specs.conflict(witness, spec));
    OperatorStatus status = inherits ? new OperatorStatus(requireNonNull(witness)) : null;
    boolean keepsPods =
        status != null
            && !status.isBeingReplaced()
            && (child != null
                || Specs.compare(status.workload(), spec) != Specs.Difference.REDEPLOYS);
    return new Evidence(
        status == null ? null : status.deployed(),
        keepsPods,
        new RunHistory(this).withFamily(spec, own),
        configMaps);
  }

  /** The stored session cluster that a workload names. */
  public @Nullable StoredWorkload hostOf(Workload workload) {
    WorkloadId host = workload.host();
    return host == null ? null : workloads.get(host);
  }

  private @Nullable Demand hostDemandOf(Workload workload) {
    StoredWorkload host = hostOf(workload);
    return host == null ? null : host.running();
  }

  /** A session cluster's stored jobs, were the cluster to change to {@code host}. */
  public SessionJobs jobsUnder(WorkloadId cluster, Demand host) {
    SessionJobs jobs = workloads.jobsOn(cluster);
    StoredWorkload stored = workloads.get(cluster);
    if (stored != null && Objects.equals(stored.running().inherited(), host.inherited())) {
      return jobs;
    }
    for (WorkloadId id : jobs.ids()) {
      jobs =
          jobs.with(
              id,
              JobLoads.of(sizesOf(requireNonNull(workloads.get(id)).workload(), List.of(), host)));
    }
    return jobs;
  }

  /** The policies that match a workload with these labels, in name order. */
  public List<Policy> policiesFor(Map<String, String> labels) {
    List<Policy> matching = new ArrayList<>();
    for (Policy policy : policies) {
      if (policy.match().covers(namespace.name(), namespace.labels(), labels)) {
        matching.add(policy);
      }
    }
    return matching;
  }

  /** What a stored workload's pods get: what they carry now, or else what its policies declare. */
  public Injection injectionOf(StoredWorkload stored) {
    Injection carried =
        requireNonNullElse(workloads.witnessOf(stored.id()), stored).pods().injected();
    return carried.isEmpty() ? Injection.declaredBy(policiesFor(stored.labels())) : carried;
  }

  /** The same for a workload that is being applied, under the policies that it matches. */
  public Injection injectionOf(Workload workload, List<Policy> matching) {
    StoredWorkload witness = workloads.witnessOf(workload.id());
    if (witness == null || witness.pods().injected().isEmpty()) {
      return Injection.declaredBy(matching);
    }
    boolean staysOn = podMetadataOf(workload).equals(podMetadataOf(witness.workload()));
    return witness
        .pods()
        .injected()
        .from(staysOn ? Injection.Source.OWN_PODS : Injection.Source.EARLIER_PODS);
  }

  private static List<Object> podMetadataOf(Workload workload) {
    JsonNode spec = workload.spec().node();
    List<Object> stated = new ArrayList<>();
    for (String template :
        List.of("/podTemplate", "/jobManager/podTemplate", "/taskManager/podTemplate")) {
      for (String map : List.of("labels", "annotations")) {
        stated.add(Set.copyOf(spec.at(template).path("metadata").path(map).properties()));
      }
    }
    if (spec.path("flinkConfiguration").isObject()) {
      Map<String, String> settings = FlinkConfig.flatValues(spec.path("flinkConfiguration"));
      settings
          .keySet()
          .removeIf(key -> !key.contains("manager.labels") && !key.contains("manager.annotations"));
      stated.addAll(new TreeMap<>(settings).entrySet());
    }
    return stated;
  }

  /**
   * A Flink cluster's pods, and how many of them its jobs bring. Null where they cannot be known.
   */
  public @Nullable SizedCluster clusterOf(Demand demand, Injection injected, Reading reading) {
    FlinkCluster cluster = demand.cluster();
    if (cluster == null) {
      return null;
    }
    Assumptions open =
        reading == Reading.PROVEN && !defaults.isKnown()
            ? Assumptions.of(demand)
            : Assumptions.NONE;
    ClusterPods pods = classes.admit(cluster, limitRanges, open.cpuOf());
    boolean counts = reading == Reading.EXPECTED || injected.source().isProof();
    return new SizedCluster(
        demand, counts ? injected.addedTo(pods) : pods, open.taskManagerCount());
  }

  /** What a workload's cluster takes at its wanted size, with {@code jobs} beside its own. */
  Promise wantedBy(Demand demand, Injection injected, JobLoads jobs) {
    Footprint expected = wantedBy(demand, injected, jobs, Reading.EXPECTED);
    boolean isCertain =
        defaults.isKnown()
            && jobs.expected().equals(jobs.proven())
            && demand.load(Size.WANTED).equals(demand.provenLoad(Size.WANTED));
    return new Promise(
        expected, isCertain ? expected : wantedBy(demand, injected, jobs, Reading.PROVEN));
  }

  private Footprint wantedBy(Demand demand, Injection injected, JobLoads jobs, Reading reading) {
    SizedCluster cluster = clusterOf(demand, injected, reading);
    SlotLoad load = reading.load(demand, Size.WANTED).plus(jobs.sizes(reading).wanted());
    return cluster == null
        ? Footprint.NONE
        : cluster.footprint(load, Size.WANTED).with(cluster.objects());
  }
}
