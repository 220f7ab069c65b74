package io.slotguard.placement;

import io.slotguard.demand.pods.Role;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers a question on a few nodes, and on more only while those are not enough. One instance
 * serves a review and its search for fixes, whose trials mostly differ in the number of pods alone
 * and so share its surveys.
 */
public final class NodeSearch {
  private static final List<Integer> NODES_TRIED = List.of(4, 32, 256);

  private record Asked(Question question, long jobManagers) {}

  private final Map<Asked, Survey> surveys = new ConcurrentHashMap<>();

  /** Null where the pods all have room. */
  public @Nullable Fit shortfall(Question question, long jobManagers, long taskManagers) {
    if (new FirstFit(question).places(jobManagers, taskManagers)) {
      return null;
    }
    // One more node can take room away from a spread, so that needs all of them.
    boolean isSpread =
        Stream.of(Role.values()).anyMatch(role -> !question.spreadOf(role).isEmpty());
    long hosted = Math.max(1, jobManagers);
    Survey whole = surveys.get(new Asked(question, hosted));
    for (int nodes : isSpread || whole != null ? List.<Integer>of() : NODES_TRIED) {
      if (new Packing(new Survey(question, hosted, nodes), jobManagers, taskManagers)
          .fit()
          .holds()) {
        return null;
      }
    }
    whole =
        surveys.computeIfAbsent(
            new Asked(question, hosted), unused -> new Survey(question, hosted, Survey.EVERYTHING));
    Fit fit = new Packing(whole, jobManagers, taskManagers).fit();
    return fit.holds() ? null : fit;
  }
}
