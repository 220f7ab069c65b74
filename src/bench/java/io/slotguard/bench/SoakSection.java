package io.slotguard.bench;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces pods for minutes on end, then compares the server with one that has just listed them.
 */
final class SoakSection {
  private static final int SAMPLES = 10;
  private static final int PODS_A_SECOND = 30;

  private SoakSection() {}

  static void run() throws IOException, InterruptedException {
    int seconds = Bench.setting("BENCH_SOAK_SECONDS", 600);
    MadeUpCluster cluster = new MadeUpCluster(100, false);
    Load load = Load.fitting(cluster);
    try (ListWatchServer api = new ListWatchServer(cluster);
        Server soaked = Server.slotguard("soaked", api.kubeconfig())) {
      List<JsonObject> before = totals(soaked, cluster);
      api.startChurn(PODS_A_SECOND);
      List<Double> heap = new ArrayList<>();
      for (int i = 0; i < SAMPLES; i++) {
        load.require(soaked, Load::fits);
        if (i % 4 == 1) {
          api.endPodWatches();
        }
        Thread.sleep(1000L * seconds / SAMPLES);
        heap.add(soaked.liveHeap());
      }
      Figures.show("pod events", "%,d", api.stopChurn());
      Figures.show("live heap, MiB", "%.1f ".repeat(SAMPLES), heap.toArray());
      Figures.atMost(
          "live heap, end / half way",
          heap.get(SAMPLES - 1),
          heap.get(SAMPLES / 2 - 1),
          "MiB",
          1.05);

      try (Server fresh = Server.slotguard("fresh", api.kubeconfig())) {
        List<JsonObject> after = totals(soaked, cluster);
        List<JsonObject> listed = totals(fresh, cluster);
        int changed = differences(before, after);
        int wrong = differences(listed, after);
        Figures.show(
            "totals",
            "%d of %d changed; %d differ from a fresh list's",
            changed,
            after.size(),
            wrong);
        if (changed == 0 || wrong > 0) {
          Files.writeString(
              Programs.WORK.resolve("soaked.json"), new JsonArray(after).encodePrettily());
          Files.writeString(
              Programs.WORK.resolve("fresh.json"), new JsonArray(listed).encodePrettily());
          throw new IllegalStateException(
              "the view did not follow the pods; compare soaked.json with fresh.json in "
                  + Programs.WORK);
        }
      }
    }
  }

  /** Refusals state what is left: of each namespace's quota and budget, and of the nodes. */
  private static List<JsonObject> totals(Server server, MadeUpCluster cluster)
      throws IOException, InterruptedException {
    List<JsonObject> answers = new ArrayList<>();
    for (int i = 0; i < cluster.namespaces(); i++) {
      answers.add(
          server.review(new Job("probe", cluster.namespace(i), 63, 1, 1, 2048, false).review()));
    }
    for (double cpu : List.of(1.0, 7.0, 20.0)) {
      answers.add(
          server.review(new Job("probe", "unbounded", 30_000, 1, cpu, 2048, false).review()));
    }
    return answers;
  }

  private static int differences(List<JsonObject> some, List<JsonObject> others) {
    int count = 0;
    for (int i = 0; i < some.size(); i++) {
      count += some.get(i).equals(others.get(i)) ? 0 : 1;
    }
    return count;
  }
}
