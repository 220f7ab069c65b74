package io.slotguard.rules;

import static java.util.Objects.requireNonNull;

import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.NamespaceView;
import io.slotguard.demand.Demand;
import io.slotguard.demand.job.JobDemand;
import io.slotguard.demand.job.Size;
import io.slotguard.demand.pods.Role;
import io.slotguard.limits.Allowance;
import io.slotguard.limits.Standing;
import io.slotguard.manifest.Field;
import io.slotguard.manifest.Workload;
import io.slotguard.manifest.WorkloadId;
import io.slotguard.placement.NodeSearch;
import io.slotguard.policy.Policy;
import io.slotguard.rules.finding.Fact;
import io.slotguard.workload.Account;
import io.slotguard.workload.Injection;
import io.slotguard.workload.Lifecycle;
import io.slotguard.workload.Promise;
import io.slotguard.workload.Reading;
import io.slotguard.workload.Sizing;
import io.slotguard.workload.StoredWorkload;
import io.slotguard.workload.pods.Footprint;
import io.slotguard.workload.pods.PodOwner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One workload as it would stand in one view.
 *
 * @param replaced the stored object that it updates
 * @param outgoing the side that a blue/green transition keeps running meanwhile
 * @param isStored whether the view's pods of that name are this very spec's
 * @param nodeSearch shared by all the candidates of one change
 * @param allowances what each line of each limit leaves for its account
 */
public record Candidate(
    Workload workload,
    @Nullable Workload replaced,
    Demand demand,
    Promise outgoing,
    ClusterView view,
    boolean isStored,
    Reading reading,
    NodeSearch nodeSearch,
    NamespaceView namespace,
    List<Policy> policies,
    Injection injection,
    Claim claim,
    List<Allowance> allowances) {

  private static Candidate of(
      Workload workload,
      @Nullable Workload replaced,
      Demand demand,
      Promise outgoing,
      ClusterView view,
      boolean isStored,
      NodeSearch nodeSearch) {
    Reading reading = Reading.EXPECTED;
    NamespaceView namespace = view.namespace(workload.id().namespace());
    Sizing sizing = view.sizing(namespace);
    StoredWorkload host = sizing.hostOf(workload);
    Map<String, String> labels = workload.labels();
    List<Policy> policies = sizing.policiesFor(labels);
    Injection injection =
        host != null ? sizing.injectionOf(host) : sizing.injectionOf(workload, policies);
    Account account = namespace.account(workload.accountId());
    List<Allowance> allowances =
        allowances(view, namespace, host == null ? labels : host.labels(), account, reading);
    Claim claim = Claim.of(workload, demand, sizing, injection, account, outgoing, reading);
    return new Candidate(
        workload,
        replaced,
        demand,
        outgoing,
        view,
        isStored,
        reading,
        nodeSearch,
        namespace,
        policies,
        injection,
        claim,
        allowances);
  }

  /** A workload that is being applied. */
  public static Candidate applied(
      Workload workload,
      @Nullable Workload replaced,
      Demand demand,
      Promise outgoing,
      ClusterView view,
      NodeSearch search) {
    return of(workload, replaced, demand, outgoing, view, false, search);
  }

  /** A workload of the view, as if it were applied now and its own pods made way. */
  public static Candidate stored(StoredWorkload stored, ClusterView view) {
    Account account = view.namespace(stored.id().namespace()).account(stored.id());
    Demand demand =
        stored.lifecycle() == Lifecycle.STOPPED ? stored.demand().stopped() : stored.demand();
    Promise outgoing =
        account != null && account.inTransition() ? account.outgoing() : Promise.NONE;
    return of(stored.workload(), null, demand, outgoing, view, true, new NodeSearch());
  }

  /** The same, had every unknown turned out in its favour. */
  public Candidate atBest() {
    return resized(
        demand,
        injection,
        Reading.PROVEN,
        allowances(view, namespace, accountLabels(), account(), Reading.PROVEN));
  }

  /** The room that is kept for it for certain. Others are denied on the strength of that. */
  public Footprint kept() {
    return claimOf(demand.promised(), injection, Reading.PROVEN).footprint(Size.WANTED);
  }

  /** The same with another demand. */
  public Candidate with(Demand other) {
    return resized(other, injection, reading, allowances);
  }

  /** The same, were other webhooks to add these containers. */
  Candidate withInjected(Injection supposed) {
    return resized(demand, supposed, reading, allowances);
  }

  private Candidate resized(
      Demand newDemand, Injection injected, Reading newReading, List<Allowance> lines) {
    return new Candidate(
        workload,
        replaced,
        newDemand,
        outgoing,
        view,
        isStored,
        newReading,
        nodeSearch,
        namespace,
        policies,
        injected,
        claimOf(newDemand, injected, newReading),
        lines);
  }

  private Claim claimOf(Demand newDemand, Injection injected, Reading newReading) {
    return Claim.of(
        workload, newDemand, view.sizing(namespace), injected, account(), outgoing, newReading);
  }

  private static List<Allowance> allowances(
      ClusterView view,
      NamespaceView namespace,
      Map<String, String> labels,
      @Nullable Account account,
      Reading reading) {
    List<Allowance> allowances = new ArrayList<>();
    for (Standing standing : view.standings(namespace)) {
      if (standing.limit().meter().covers(labels)) {
        allowances.addAll(standing.lines(account, reading));
      }
    }
    return allowances;
  }

  public WorkloadId accountId() {
    return workload.accountId();
  }

  public @Nullable Account account() {
    return namespace.account(accountId());
  }

  public Map<String, String> accountLabels() {
    StoredWorkload host = host();
    return host == null ? workload.labels() : host.labels();
  }

  /** The policies whose budgets its account draws on: for a session job, its cluster's. */
  public List<Policy> accountPolicies() {
    return claim.ownsCluster() ? policies : view.sizing(namespace).policiesFor(accountLabels());
  }

  /** The stored session cluster that it would run on. */
  public @Nullable StoredWorkload host() {
    return claim.ownsCluster() ? null : namespace.workload(accountId());
  }

  /** Whether its account, at a size, would be past a quota or a budget. */
  public boolean isOverdrawn(Size size) {
    Footprint pods = claim.footprint(size);
    return allowances.stream().anyMatch(line -> line.needOf(pods) > line.left());
  }

  /** Its existing pods, which make way for the new ones, except in a blue/green transition. */
  public PodOwner replacedPods() {
    Account account = account();
    boolean replaces =
        account != null && !account.live().isEmpty() && outgoing.expected().isEmpty();
    return new PodOwner(namespace.name(), replaces ? requireNonNull(account).apps() : List.of());
  }

  public String noun() {
    return demand.isSessionCluster() ? "the session cluster" : "the job";
  }

  /** The field that most directly sets how many TaskManagers there are. */
  public Field countField() {
    JobDemand job = demand.job();
    return job == null ? roleField(Role.TASK_MANAGER) : job.parallelism().deciding().field();
  }

  public Field roleField(Role role) {
    return claim.ownsCluster() ? workload.spec().field().child(role.specField) : countField();
  }

  /** A fact about the Flink cluster that it runs on. */
  Fact ofCluster(String text) {
    return claim.ownsCluster() ? Fact.stated(text) : Fact.read(text);
  }
}
