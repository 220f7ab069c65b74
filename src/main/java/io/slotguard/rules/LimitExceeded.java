package io.slotguard.rules;

import io.slotguard.demand.config.Unknown;
import io.slotguard.demand.job.Size;
import io.slotguard.limits.Allowance;
import io.slotguard.limits.Meter;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Text;
import io.slotguard.policy.RuleId;
import io.slotguard.rules.finding.Fact;
import io.slotguard.rules.finding.Finding;
import io.slotguard.rules.finding.FindingBuilder;
import io.slotguard.workload.Account;
import io.slotguard.workload.pods.Footprint;
import java.util.ArrayList;
import java.util.List;

/**
 * More than a limit has left. A quota binds the size that a job starts on, and a budget the size
 * that it wants.
 */
record LimitExceeded(RuleId id, Size size) implements CapacityRule {
  @Override
  public List<Finding> check(Candidate candidate, Size judged) {
    List<Finding> findings = new ArrayList<>();
    if (candidate.allowances().isEmpty() || !candidate.claim().bringsPods(judged)) {
      return findings;
    }
    Footprint pods = candidate.claim().footprint(judged);
    for (Allowance line : candidate.allowances()) {
      long need = line.needOf(pods);
      if (need > line.left()
          && ruleFor(candidate, judged, line) == id
          && !isCrowdedOut(candidate, line, need)) {
        findings.add(
            (id == RuleId.QUOTA_TOO_SMALL
                    ? pastWhole(candidate, judged, line)
                    : pastLeft(candidate, judged, line))
                .under(line.source().policy())
                .build());
      }
    }
    return findings;
  }

  private static RuleId ruleFor(Candidate candidate, Size judged, Allowance line) {
    if (line.source().policy() != null) {
      return RuleId.BUDGET_EXCEEDED;
    }
    return line.needOf(candidate.claim().footprintAlone(judged)) > line.limit()
        ? RuleId.QUOTA_TOO_SMALL
        : RuleId.QUOTA_EXHAUSTED;
  }

  /** A job that runs as it was admitted is not to blame for neighbours that have grown since. */
  private boolean isCrowdedOut(Candidate candidate, Allowance line, long need) {
    Account account = candidate.account();
    return id == RuleId.BUDGET_EXCEEDED
        && candidate.isStored()
        && account != null
        && account.stated() == null
        && line.heldBeforeGrowth(need);
  }

  private FindingBuilder pastWhole(Candidate candidate, Size judged, Allowance line) {
    Overrun alone =
        Overrun.of(
            candidate, judged, candidate.claim().taskManagersAlone(judged), line, line.limit());
    String headline =
        candidate.noun()
            + " needs "
            + alone.describedNeed()
            + " and "
            + line.bound().title()
            + " allows "
            + alone.amount(line.limit());
    // An update and a fix are measured beside what is in use, as quota-exhausted measures them.
    Overrun besideOthers = Overrun.of(candidate, judged, line);
    return alone
        .finding(
            id,
            alone.wording(
                headline,
                "the quota's whole",
                alone.raise(line, Text.echo(line.resource()), false)))
        .restingOn(ofLimit(line))
        .measuring(besideOthers.need())
        .leaving(besideOthers.room());
  }

  private FindingBuilder pastLeft(Candidate candidate, Size judged, Allowance line) {
    Overrun overrun = Overrun.of(candidate, judged, line);
    boolean isQuota = line.source().policy() == null;
    String title =
        isQuota || !line.source().isShared()
            ? line.bound().title()
            : "the shared budget of policy " + Text.quoted(line.bound().name());
    String headline =
        candidate.noun()
            + (isQuota ? " needs " : " takes ")
            + overrun.describedNeed()
            + " and "
            + title
            + " has "
            + overrun.amount(line.left())
            + " left";
    String supply =
        overrun.amount(line.limit())
            + (line.promised() == 0
                ? ""
                : " - " + overrun.amount(line.promised()) + " promised to other Flink workloads")
            + (line.others() == 0
                ? ""
                : " - " + overrun.amount(line.others()) + " used by other " + others(line));
    boolean isCertain =
        candidate.atBest().allowances().stream()
            .anyMatch(each -> each.bound().equals(line.bound()) && each.taken() == line.taken());
    String taken = "others hold or are promised " + amount(line, line.taken());
    return overrun
        .finding(
            id,
            overrun.wording(
                headline,
                supply,
                overrun.raise(
                    line, (isQuota ? "" : "budget.") + Text.echo(line.resource()), isQuota)))
        .restingOn(ofLimit(line))
        .restingOn(isCertain ? Fact.read(taken) : Fact.assumed(taken, Unknown.NEIGHBOURS));
  }

  private static String others(Allowance line) {
    Meter meter = line.source().meter();
    if (!meter.countsEveryPod()) {
      return "namespaces";
    }
    return (meter.podLines().containsKey(line.resource()) ? "pods" : "objects")
        + (line.source().isShared() ? " and namespaces" : "");
  }

  private static Fact ofLimit(Allowance line) {
    return Fact.read(line.bound().title() + " allows " + amount(line, line.limit()));
  }

  private static String amount(Allowance line, long amount) {
    return Quantities.readable(line.resource(), amount) + " of " + Text.echo(line.resource());
  }
}
