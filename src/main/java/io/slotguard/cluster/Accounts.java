package io.slotguard.cluster;

import io.slotguard.manifest.Resources;
import io.slotguard.manifest.WorkloadId;
import io.slotguard.policy.Policy;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Some accounts, with a running total for each way in which they have been summed. */
final class Accounts {
  /** Totals for quotas and policies that are gone are dropped along with the rest, now and then. */
  private static final int MOST_TOTALS = 4096;

  /** One way to sum accounts. Equal measures share a total. */
  sealed interface Measure {
    Resources of(Account account);
  }

  record QuotaCharge(Quota.Meter meter) implements Measure {
    @Override
    public Resources of(Account account) {
      return account.charge(meter);
    }
  }

  record QuotaLive(Quota.Meter meter) implements Measure {
    @Override
    public Resources of(Account account) {
      return meter.measure(account.live());
    }
  }

  record BudgetCharge(Policy.Match match) implements Measure {
    @Override
    public Resources of(Account account) {
      return account.charge(match);
    }
  }

  private final Map<WorkloadId, Account> byId = new HashMap<>();

  // Readers add totals as they first need them.
  private final Map<Measure, Tally> totals = new ConcurrentHashMap<>(2);

  @Nullable Account get(WorkloadId id) {
    return byId.get(id);
  }

  Collection<Account> all() {
    return Collections.unmodifiableCollection(byId.values());
  }

  void set(WorkloadId id, @Nullable Account account) {
    Account previous = account == null ? byId.remove(id) : byId.put(id, account);
    if (totals.size() > MOST_TOTALS) {
      forgetTotals();
    }
    totals.forEach(
        (measure, tally) -> {
          if (previous != null) {
            tally.subtract(measure.of(previous));
          }
          if (account != null) {
            tally.add(measure.of(account));
          }
        });
  }

  void forgetTotals() {
    totals.clear();
  }

  /** The sum over all accounts but one. */
  Resources total(Measure measure, @Nullable WorkloadId except) {
    if (byId.isEmpty()) {
      return Resources.NONE;
    }
    Tally tally = totals.computeIfAbsent(measure, this::sum);
    Account own = except == null ? null : byId.get(except);
    return own == null ? tally.total() : tally.without(measure.of(own));
  }

  private Tally sum(Measure measure) {
    Tally tally = new Tally();
    byId.values().forEach(account -> tally.add(measure.of(account)));
    return tally;
  }
}
