package io.slotguard.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.policy.Mode;
import io.slotguard.review.Change;
import io.slotguard.review.Reviewer;
import io.slotguard.testing.Cli;
import io.slotguard.testing.OneCoreJobs;
import io.slotguard.testing.Scene;
import io.slotguard.workload.Reservation;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Replicas in this JVM, on one ledger, under a quota of 20 cores. A job takes its parallelism + 1.
 */
class ReserverTest {
  private static final Duration LONG = Duration.ofMinutes(1);

  private final MemoryStore store = new MemoryStore();
  private final CompletableFuture<Void> gate = new CompletableFuture<>();
  private volatile Duration skipped = Duration.ZERO;
  private final InstantSource clock = () -> Instant.now().plus(skipped);
  private final Replica one = new Replica();
  private final Replica other = new Replica();

  private final class Replica {
    final Scene scene = Scene.of(Cli.parse(OneCoreJobs.quota(20)));
    final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    final Ledger ledger = new Ledger(store, scene.view, clock);
    final Reserver reserver = new Reserver(ledger, new Reviewer(Mode.ENFORCE, clock), meters);

    Replica() {
      store.watch(ledger);
    }

    CompletableFuture<List<String>> admit(JsonNode manifest, Duration patience) {
      Change first = Change.apply(Scene.workload(manifest), null, scene.view.current());
      return reserver
          .admit("default", view -> first.again(null, view), patience)
          .thenApply(Scene::findings);
    }

    CompletableFuture<List<String>> admit(String name, int cores) {
      return admit(OneCoreJobs.job(name, cores - 1), LONG);
    }

    /** By a dry run. */
    boolean hasRoomFor(int cores) {
      return scene.findings(OneCoreJobs.job("probe", cores - 1)).isEmpty();
    }

    double count(String what) {
      return meters.counter("slotguard.ledger." + what).count();
    }
  }

  @AfterEach
  void close() {
    gate.complete(null);
    one.reserver.close();
    other.reserver.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void fortyAtOnceOverTwoReplicasAdmitExactlyWhatFits(long seed) {
    Random random = new Random(seed);
    store.beforeBid = () -> LockSupport.parkNanos(random.nextInt(300_000_000));

    List<CompletableFuture<List<String>>> answers =
        IntStream.range(0, 40)
            .mapToObj(i -> (random.nextBoolean() ? one : other).admit("job-" + i, 2))
            .toList();

    assertThat(
            answers.stream()
                .collect(Collectors.groupingBy(CompletableFuture::join, Collectors.counting())))
        .isEqualTo(Map.of(List.of(), 10L, List.of("deny quota-exhausted"), 30L));
    await()
        .untilAsserted(
            () ->
                assertThat(store.keys())
                    .hasSize(10)
                    .allMatch(key -> key.startsWith("reservation.")));
  }

  @Test
  void aBidThatLosesDeniesNobodyElse() {
    AtomicInteger bids = holdBids();
    List<CompletableFuture<List<String>>> large =
        List.of(one.admit("large", 12), other.admit("rival", 12));
    await().until(() -> bids.get() == 2);
    List<CompletableFuture<List<String>>> small =
        List.of(one.admit("small", 4), other.admit("tiny", 4));
    gate.complete(null);

    assertThat(large)
        .map(CompletableFuture::join)
        .containsExactlyInAnyOrder(List.of(), List.of("deny quota-exhausted"));
    assertThat(small).map(CompletableFuture::join).containsOnly(List.of());
    assertThat(one.count("conflicts") + other.count("conflicts")).isPositive();
  }

  @Test
  void aRefusedWriteAdmitsWithAWarningAndTheReplicaCountsItsOwn() {
    store.beforeBid =
        () -> {
          throw new KubernetesClientException("forbidden", 403, null);
        };

    assertThat(one.admit("first", 12).join()).containsExactly("warn cannot-judge");
    assertThat(one.admit("second", 12).join()).containsExactly("deny quota-exhausted");
    assertThat(one.count("failures")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 429, 500})
  void aWriteThatFailsIsMadeAgain(int status) {
    AtomicInteger tries = new AtomicInteger();
    store.beforeBid =
        () -> {
          if (tries.incrementAndGet() < 3) {
            throw new KubernetesClientException("failed", status, null);
          }
        };

    assertThat(one.admit("orders", 12).join()).isEmpty();
    await().until(() -> !other.hasRoomFor(9));
    assertThat(other.hasRoomFor(8)).isTrue();
  }

  @Test
  void aWriteThatOutlastsTheRequestDeniesNothingAndStillTellsTheOthers() {
    AtomicInteger bids = holdBids();
    CompletableFuture<List<String>> answer =
        one.admit(OneCoreJobs.job("orders", 11), Duration.ofSeconds(2));
    await().until(() -> bids.get() == 1);

    assertThat(answer.join()).containsExactly("warn cannot-judge");
    gate.complete(null);
    await().until(() -> !other.hasRoomFor(9));
  }

  @Test
  void aFullLedgerAdmitsWithAWarningAndIsNotWrittenTo() {
    ObjectNode huge = OneCoreJobs.job("orders", 1);
    huge.withObject("/metadata/labels").put("filling", "x".repeat(300_000));
    assertThat(one.admit(huge, LONG).join()).isEmpty();
    huge.withObject("/metadata").put("name", "fraud");

    assertThat(one.admit(huge, LONG).join()).containsExactly("warn cannot-judge");
    assertThat(store.keys()).filteredOn(key -> key.startsWith("reservation.")).hasSize(1);
  }

  @Test
  void theRoomOfWhatWasNeverStoredIsFreedAndThatOfWhatTheViewLacksIsNot() {
    JsonNode stored = OneCoreJobs.job("stored", 5);
    stored.withObject("/metadata").put("generation", 1);
    store.workloads.put(Scene.workload(stored).id(), stored);
    assertThat(List.of(one.admit(stored, LONG), one.admit("lost", 12)))
        .map(CompletableFuture::join)
        .containsOnly(List.of());
    await().until(() -> !other.hasRoomFor(3));

    skipped = Duration.ofSeconds(13);
    await().until(() -> other.hasRoomFor(14) && store.keys().size() == 1);
    assertThat(other.hasRoomFor(15)).isFalse();

    skipped = Reservation.LIFETIME;
    await().until(() -> other.hasRoomFor(20));
  }

  @Test
  void theRoomOfADeletedJobIsFreedAtOnce() {
    ObjectNode job = OneCoreJobs.job("orders", 11);
    job.withObject("/metadata").put("uid", "orders").put("generation", 1);
    assertThat(one.admit(job, LONG).join()).isEmpty();

    one.scene.with(job).view.remove(ObjectKind.DEPLOYMENT, "default", "orders");

    await().until(() -> store.keys().isEmpty() && other.hasRoomFor(20));
  }

  @Test
  void honoursTheKeysOfAReleasedReplica() {
    String line =
        """
    {"namespace":"default","kind":"FlinkDeployment","name":"older","uid":"a6909db5","generation":1,"account":"older",\
    "jobSlots":0,"expires":"%s","labels":{},"pods":[{"count":12,"slots":1,"requests":{"cpu":1000},"limits":{},\
    "priorityClass":"","terminating":false,"bestEffort":false,"crossesNamespaces":false}]}"""
            .formatted(clock.instant().plusSeconds(30));
    store.write(
        Map.of("bid.0f3a", "", "reservation.0f3a.0", line, "reservation.", "odd"), Set.of());
    CompletableFuture<List<String>> behind = one.admit("newer", 9);
    assertThat(one.admit("small", 2).join()).isEmpty();
    assertThat(behind).isNotDone();

    store.write(Map.of(), Set.of("bid.0f3a"));

    assertThat(behind.join()).containsExactly("deny quota-exhausted");
  }

  @Test
  void sessionJobsThatComeWithTheirClusterGetOnlyItsSlots() {
    ObjectNode cluster = OneCoreJobs.standalone(OneCoreJobs.sessionCluster("session"), 4);
    assertThat(one.admit(cluster, LONG).join()).isEmpty();
    List<CompletableFuture<List<String>>> jobs =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    (i % 2 == 0 ? one : other)
                        .admit(OneCoreJobs.sessionJob("job-" + i, "session", 2), LONG))
            .toList();
    one.scene.with(cluster);
    other.scene.with(cluster);

    assertThat(jobs).map(CompletableFuture::join).filteredOn(List::isEmpty).hasSize(2);
  }

  /** Makes bids wait for the gate, and counts them. */
  private AtomicInteger holdBids() {
    AtomicInteger bids = new AtomicInteger();
    store.beforeBid =
        () -> {
          bids.incrementAndGet();
          gate.join();
        };
    return bids;
  }
}
