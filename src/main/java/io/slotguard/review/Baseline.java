package io.slotguard.review;

import static java.util.Objects.requireNonNull;

import io.slotguard.cluster.ClusterView;
import io.slotguard.demand.Demand;
import io.slotguard.demand.job.Size;
import io.slotguard.limits.Bound;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Workload;
import io.slotguard.placement.NodeSearch;
import io.slotguard.rules.Candidate;
import io.slotguard.rules.Rule;
import io.slotguard.rules.finding.Finding;
import io.slotguard.workload.Account;
import io.slotguard.workload.Assumptions;
import io.slotguard.workload.BlueGreen;
import io.slotguard.workload.OperatorStatus;
import io.slotguard.workload.Promise;
import io.slotguard.workload.Prospects;
import io.slotguard.workload.Sizing;
import io.slotguard.workload.Specs;
import io.slotguard.workload.StoredWorkload;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a change replaces. An update is denied only for what it brings about or makes worse. */
final class Baseline {
  private final ClusterView view;
  private final NodeSearch nodeSearch = new NodeSearch();
  private final @Nullable Workload old;

  /** The spec that runs, which a rollback or a refusal makes another than the stored one. */
  private final @Nullable Workload running;

  private final IdentityHashMap<Workload, Candidate> candidates = new IdentityHashMap<>(2);
  private final IdentityHashMap<Workload, Findings> findings = new IdentityHashMap<>(2);

  /** What applying a workload replaces: the object that a request names, or else the view's. */
  static Baseline of(Workload workload, @Nullable Workload old, ClusterView view) {
    StoredWorkload stored = old == null ? view.workload(workload.id()) : null;
    Workload replaced = stored == null ? null : stored.workload();
    return new Baseline(view, replaced == null || replaced.isDeleting() ? old : replaced);
  }

  Baseline(ClusterView view, @Nullable Workload old) {
    this.view = view;
    this.old = old;
    this.running = old == null ? null : Prospects.of(old, view.operatorDefaults()).running();
  }

  Candidate candidateFor(Workload workload) {
    return candidateFor(workload, Faults.demandOf(workload, old, view));
  }

  /** Sizes an earlier change's workload again only if its grounds are others here. */
  Candidate candidateLike(Change earlier) {
    Workload workload = earlier.candidate().workload();
    return groundsOf(workload).equals(earlier.baseline().groundsOf(workload))
        ? candidateFor(workload, earlier.candidate().demand())
        : candidateFor(workload);
  }

  private Sizing.Grounds groundsOf(Workload workload) {
    return view.sizing(view.namespace(workload.id().namespace())).groundsOf(workload, old);
  }

  private Candidate candidateFor(Workload workload, Demand demand) {
    // An edit of a workload under audit must be able to restore its state too.
    StoredWorkload stored = old == null ? view.workload(workload.id()) : null;
    return Candidate.applied(
        workload,
        stored == null ? old : stored.workload(),
        demand,
        outgoingSide(workload),
        view,
        nodeSearch);
  }

  /** Whether the change brings a finding about, or makes it worse. */
  boolean isWorsenedBy(Finding finding, Candidate candidate, List<Rule> rules) {
    if (old != null && asksForNothingNew(candidate.workload())) {
      return false;
    }
    Workload before = comparedWith(candidate.workload());
    if (before == null) {
      return true;
    }
    Findings earlier = findings.computeIfAbsent(before, spec -> Findings.of(sized(spec), rules));
    return !earlier.faulted().contains(finding.rule())
        && earlier.all().stream().noneMatch(finding::isNoWorseThan)
        && !mayHaveBeenAsBad(finding, candidate, sized(before), rules);
  }

  /** What runs may be larger than it seems, where its size is up to unseen operator defaults. */
  private boolean mayHaveBeenAsBad(
      Finding finding, Candidate now, Candidate before, List<Rule> rules) {
    if (view.operatorDefaults().isKnown() || finding.bound().kind() == Bound.Kind.SPEC) {
      return false;
    }
    Assumptions was = Assumptions.of(before.demand());
    Assumptions is = Assumptions.of(now.demand());
    boolean statesMore =
        (was.slotsEach() && !is.slotsEach())
            || ((Quantities.isCpu(finding.bound().resource())
                    || finding.bound().kind() == Bound.Kind.NODES)
                && !is.cpuOf().containsAll(was.cpuOf()));
    if (statesMore) {
      Account account = now.account();
      boolean podsShowIt =
          account != null
              && !account.live().isEmpty()
              && new OperatorStatus(requireNonNull(old)).isJobRunning();
      return !podsShowIt
          || requireNonNull(account).live().covers(now.claim().footprint(Size.WANTED));
    }
    if (was.equals(Assumptions.NONE) && is.equals(Assumptions.NONE)) {
      return false;
    }
    List<Finding> earlierAtBest = Findings.of(before.atBest(), rules).all();
    return Findings.of(now.atBest(), rules).all().stream()
        .anyMatch(
            each -> each.isLike(finding) && earlierAtBest.stream().anyMatch(each::isNoWorseThan));
  }

  /** Whether the account, or the job's share of a session cluster, gets larger. */
  boolean isOutgrownBy(Candidate candidate) {
    if (asksForNothingNew(candidate.workload())) {
      return false;
    }
    Workload spec = comparedWith(candidate.workload());
    if (spec == null) {
      return true;
    }
    Candidate before = sized(spec);
    return !before.claim().footprint(Size.WANTED).covers(candidate.claim().footprint(Size.WANTED))
        || !before.accountPolicies().containsAll(candidate.accountPolicies())
        || before.claim().hostedSlots() < candidate.claim().hostedSlots();
  }

  private boolean asksForNothingNew(Workload workload) {
    return workload.isDeleting()
        || workload.isSuspended()
        || (old != null
            && Specs.askTheSame(old, workload)
            && workload.labels().equals(old.labels()));
  }

  /** Null for a creation, which a restart is too. An edit outside the spec deploys nothing. */
  private @Nullable Workload comparedWith(Workload workload) {
    return old != null && Specs.compare(old, workload) == Specs.Difference.NONE ? old : running;
  }

  /** The side that keeps running beside a blue/green parent's new template. */
  private Promise outgoingSide(Workload workload) {
    if (old == null || workload.isSuspended()) {
      return Promise.NONE;
    }
    Account account = view.namespace(workload.id().namespace()).account(workload.id());
    boolean starts = BlueGreen.startsTransition(old, workload);
    if (account != null && account.labels() != null) {
      return account.inTransition() || starts ? account.outgoing() : Promise.NONE;
    }
    return starts
        ? new Promise(
            sized(old).claim().footprint(Size.WANTED),
            sized(old).atBest().claim().footprint(Size.WANTED))
        : Promise.NONE;
  }

  private Candidate sized(Workload spec) {
    return candidates.computeIfAbsent(spec, this::candidateFor);
  }
}
