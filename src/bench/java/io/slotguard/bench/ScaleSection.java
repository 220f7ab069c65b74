package io.slotguard.bench;

import static io.slotguard.bench.Bench.SECONDS;

import java.io.IOException;

/** The largest cluster that Kubernetes supports, against a small one. */
final class ScaleSection {

  private ScaleSection() {}

  static void run() throws IOException, InterruptedException {
    MadeUpCluster largeCluster = new MadeUpCluster(5000, true);
    MadeUpCluster smallCluster = new MadeUpCluster(100, true);
    Load onLarge = Load.fitting(largeCluster);
    Load onSmall = Load.fitting(smallCluster);
    try (ListWatchServer largeApi = new ListWatchServer(largeCluster);
        ListWatchServer smallApi = new ListWatchServer(smallCluster);
        Server large = Server.slotguard("large", largeApi.kubeconfig());
        Server small = Server.slotguard("small", smallApi.kubeconfig())) {
      Figures.show(
          "start to ready, 5,000 and 100 nodes",
          "%.1f and %.1f s, with pods of %,d bytes",
          large.secondsToReady(),
          small.secondsToReady(),
          largeCluster.list("pods").item().apply(0).length());
      Figures.show(
          "live heap, 5,000 and 100 nodes",
          "%.0f and %.0f MiB",
          large.liveHeap(),
          small.liveHeap());
      onLarge.require(large, Load::fits);
      onSmall.require(small, Load::fits);
      onLarge.send(large, 1, 3 * SECONDS);
      onSmall.send(small, 1, 3 * SECONDS);

      Rounds.of(Bench.ROUNDS, () -> onLarge.latency(large), () -> onSmall.latency(small))
          .showAtMost("median review, 5,000 / 100 nodes", "us", 1.5);
      for (PlacementCase each : PlacementCase.values()) {
        each.compare(large, largeCluster, small, smallCluster);
      }
      besideOthers(
          large, onLarge, PlacementCase.ANTI_AFFINITY.warmedUp(large, largeCluster), largeApi);
      onLarge.send(large, 16, SECONDS);
      Figures.memory("resident, 5,000 nodes, sync and full load", large.peakResident(), 441);
    }
  }

  /** Each replaced pod is three events. The denials come one after another, with no pause. */
  private static void besideOthers(Server server, Load small, Load denials, ListWatchServer api)
      throws IOException, InterruptedException {
    Rounds rounds = new Rounds();
    for (int i = 0; i <= Bench.ROUNDS; i++) {
      double alone = small.send(server, 1, SECONDS).p99();
      api.startChurn(100);
      Process others = denials.start(server, 1, SECONDS);
      double beside = small.send(server, 1, SECONDS).p99();
      others.waitFor();
      api.stopChurn();
      // The first round warms up the handling of events.
      if (i > 0) {
        rounds.add(beside, alone);
      }
    }
    rounds.showAtMost("p99 beside events and denials / alone", "us", 3);
  }
}
