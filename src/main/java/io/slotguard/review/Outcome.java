package io.slotguard.review;

import io.slotguard.policy.Action;
import io.slotguard.policy.RuleId;
import io.slotguard.rules.Finding;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * A finding, and what it does.
 *
 * @param verdict what it alone would make the verdict
 */
public record Outcome(Finding finding, Action action, Verdict verdict) {
  public RuleId rule() {
    return finding.rule();
  }

  /** The rule and the headline, then the details indented. */
  public String text() {
    return rule() + ": " + message();
  }

  public String message() {
    return finding.message().replace("\n", "\n  ");
  }

  /** The same on one line. */
  public String line() {
    return rule()
        + ": "
        + Arrays.stream(finding.message().split("\n"))
            .map(each -> each.replaceAll(" +", " "))
            .collect(Collectors.joining("; "));
  }

  Outcome adding(String line) {
    return new Outcome(finding.adding(line), action, verdict);
  }
}
