package io.slotguard.bench;

import static io.slotguard.bench.Bench.SECONDS;
import static io.slotguard.bench.Figures.median;

import io.slotguard.bench.Load.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reviews on a small cluster, against OPA and the floor. */
final class ReviewsSection {
  private record Round(Result own, Result opa, Result floor, double admission, double denial) {}

  private ReviewsSection() {}

  static void run() throws IOException, InterruptedException {
    MadeUpCluster cluster = new MadeUpCluster(100, true);
    Load fitting = Load.fitting(cluster);
    Load oversized = Load.oversized(cluster);
    try (ListWatchServer api = new ListWatchServer(cluster);
        Server own = Server.slotguard("small", api.kubeconfig());
        Server opa = Server.opa();
        Server floor = Server.floor()) {
      fitting.require(own, Load::fits);
      Figures.memory("resident, 100 nodes, after 1,000 reviews", own.peakResident(), 190);
      oversized.require(own, Load::isDeniedWithFixes);
      fitting.require(opa, Load::isAllowed);
      fitting.require(floor, Load::isAllowed);
      fitting.send(own, 16, 6 * SECONDS);
      oversized.send(own, 2, 6 * SECONDS);
      fitting.send(own, 16, 2 * SECONDS);
      fitting.send(floor, 16, 3 * SECONDS);
      fitting.send(opa, 16, SECONDS);

      List<Round> rounds = new ArrayList<>();
      for (int i = 0; i < Bench.ROUNDS; i++) {
        rounds.add(
            new Round(
                fitting.send(own, 16, SECONDS),
                fitting.send(opa, 16, SECONDS),
                fitting.send(floor, 16, SECONDS),
                fitting.latency(own),
                oversized.latency(own)));
      }
      report(rounds);
      Figures.memory("resident, 100 nodes, after full load", own.peakResident(), 190);
      Figures.show(
          "resident, floor and OPA", "%.0f and %.0f MiB", floor.peakResident(), opa.peakResident());
    }
  }

  private static void report(List<Round> rounds) {
    double rate = median(rounds, round -> round.own().perSecond());
    double floor = median(rounds, round -> round.floor().perSecond());
    Figures.atLeast(
        "reviews / OPA's", rate, median(rounds, round -> round.opa().perSecond()), "a second", 2);
    Figures.show("share of the floor", "%.0f%% of %,.0f a second", 100 * rate / floor, floor);
    Figures.atMost(
        "p99 at 16 connections / OPA's",
        median(rounds, round -> round.own().p99()) / 1000,
        median(rounds, round -> round.opa().p99()) / 1000,
        "ms",
        1);
    Figures.atMost(
        "denial with fixes / admission",
        median(rounds, Round::denial),
        median(rounds, Round::admission),
        "us",
        3);
  }
}
