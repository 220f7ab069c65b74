package io.slotguard.flink;

import static io.slotguard.testing.Team.assertDenied;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.Manifests;
import io.slotguard.testing.OneCoreJobs;
import io.slotguard.testing.Scratch;
import io.slotguard.testing.Team;
import io.slotguard.testing.Webhook;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The webhook beside real JobManagers and TaskManagers, which run as the pods of a real API server.
 * Their logs are under target/it/kubelet-*.
 */
class RealFlinkIT {
  private static ControlPlane controlPlane;
  private static ControlPlane.Controllers controllers;
  private static Webhook webhook;
  private static Path jar;

  private Team team;
  private Kubelet kubelet;
  private Operator operator;

  @BeforeAll
  static void startWebhook() {
    controlPlane = ControlPlane.shared();
    controllers = controlPlane.startControllers("deployment", "replicaset");
    webhook = Webhook.start();
    jar = Jars.write(Scratch.folder("job").resolve("endless.jar"), EndlessJob.class);
  }

  @AfterAll
  static void stopWebhook() {
    Optional.ofNullable(controllers).ifPresent(ControlPlane.Controllers::close);
    Optional.ofNullable(webhook).ifPresent(Webhook::close);
  }

  @BeforeEach
  void startNodeAndOperator() {
    team = new Team(webhook.newNamespace("flink")).withQuota(6);
    kubelet = new Kubelet(controlPlane);
    operator = new Operator(controlPlane, team);
  }

  @AfterEach
  void stopNodeAndOperator() {
    try {
      operator.close();
    } finally {
      kubelet.close();
    }
  }

  @Test
  void aDrainedJobKeepsItsRoomAndRunsAgain() {
    team.admit(job("orders", 2));
    String firstRun = awaitRunning("orders", "1", "1");
    // With 3 of 6 cores taken, this is one too many. It would fit beside a lone JobManager.
    JsonNode newcomer = job("newcomer", 3);

    team.kubectl().run("drain", Kubelet.NODE, "--delete-emptydir-data", "--timeout=2m").orFail();
    assertThat(runningTaskManagerCores("orders")).isEmpty();
    assertThat(status("orders").path("lifecycleState").asText()).isEqualTo("STABLE");
    assertDenied(team.apply(newcomer), "quota-exhausted", "has 3 cores");

    team.kubectl().run("uncordon", Kubelet.NODE).orFail();
    Set<String> statesTried = new HashSet<>();
    untilFlinkIsDone()
        .until(
            () -> {
              JsonNode job = status("orders").path("jobStatus");
              assertDenied(team.apply(newcomer), "quota-exhausted");
              statesTried.add(job.path("state").asText());
              return job.path("state").asText().equals("RUNNING")
                  && !job.path("startTime").asText().equals(firstRun);
            });

    assertThat(statesTried).as("tried while the job waited for slots").contains("CREATED");
    awaitRunning("orders", "1", "1");
    team.dryRun(job("newcomer", 2)).orFail();
  }

  /**
   * "wide" has 1 TaskManager by its manifest and 2 by its code; "narrow" has 4 and 1. Together they
   * take 5 of the 6 cores.
   */
  @Test
  @Tag("slow")
  void jobsThatSetTheirOwnWidthAreJudgedByTheirRunsThroughout() {
    ObjectNode narrow = ownWidth("narrow", 4, 1);
    ObjectNode wide = ownWidth("wide", 1, 2);
    team.admit(narrow);
    awaitRunning("narrow", "1");
    team.awaitCoresLeft(4);
    team.admit(wide);
    awaitRunning("wide", "1", "1");

    // A savepoint, after which the operator counts the JobManager alone, and a new replica.
    Stream.of(narrow, wide)
        .forEach(job -> team.admit(Manifests.edit(job, "/spec/job/state=suspended")));
    for (String name : List.of("narrow", "wide")) {
      untilFlinkIsDone()
          .until(
              () ->
                  status(name).at("/clusterInfo/total-cpu").asText().equals("1.0")
                      && runningTaskManagerCores(name).isEmpty());
    }
    Webhook replaced = webhook;
    webhook = replaced.startReplica();
    webhook.takeOver(team.namespace());
    replaced.close();
    team.awaitDenial(job("probe", 1000), "quota-too-small");
    assertDenied(
        team.apply(Manifests.edit(wide, "/spec/taskManager/resource/cpu=3")),
        "quota-too-small",
        "7 cores",
        "it ran on 2 TaskManagers");
    Stream.of(wide, narrow).forEach(team::admit);
    awaitRunning("wide", "1", "1");
    awaitRunning("narrow", "1");

    // A release whose main throws, and the way back.
    Stream.of(narrow, wide)
        .forEach(job -> team.apply(Manifests.edit(job, "/spec/image=flink:bad-w0")).orFail());
    for (String name : List.of("narrow", "wide")) {
      untilFlinkIsDone().until(() -> status(name).path("lifecycleState").asText().equals("FAILED"));
    }
    team.admit(wide);
    team.admit(narrow);
    awaitRunning("wide", "1", "1");
    awaitRunning("narrow", "1");

    // Between two runs of a new image, each keeps what it took and no more.
    team.withQuota(7);
    team.apply(Manifests.edit(narrow, "/spec/image=flink:next-w1")).orFail();
    team.apply(Manifests.edit(wide, "/spec/image=flink:next-w2")).orFail();
    untilFlinkIsDone().until(() -> runningTaskManagerCores("wide").isEmpty());
    assertDenied(team.apply(job("newcomer", 2)), "quota-exhausted");
    team.apply(job("newcomer", 1)).orFail();
    awaitRunning("wide", "1", "1");
    awaitRunning("narrow", "1");
    awaitRunning("newcomer", "1");
  }

  private static ObjectNode ownWidth(String name, int parallelism, int width) {
    return Manifests.edit(
        job(name, parallelism),
        "/spec/image=flink:first-w" + width,
        "/spec/job/upgradeMode=savepoint",
        "/spec/job/state=running",
        "conf:resourcemanager.taskmanager-timeout=1s",
        "conf:slot.idle.timeout=1s");
  }

  /** Takes {@code parallelism} + 1 cores. */
  private static ObjectNode job(String name, int parallelism) {
    ObjectNode job = OneCoreJobs.job(name, parallelism);
    job.withObject("/spec/job").put("jarURI", "local://" + jar);
    job.withObject("/spec/flinkConfiguration")
        .put("kubernetes.jobmanager.tolerations", Kubelet.TOLERATION)
        .put("kubernetes.taskmanager.tolerations", Kubelet.TOLERATION);
    return job;
  }

  /**
   * Waits until the stored spec runs, checks its TaskManagers, and returns the job's start time.
   */
  private String awaitRunning(String name, String... taskManagerCores) {
    JsonNode deployment =
        untilFlinkIsDone()
            .until(
                () -> team.deployment(name),
                it ->
                    it.at("/status/observedGeneration").equals(it.at("/metadata/generation"))
                        && it.at("/status/jobStatus/state").asText().equals("RUNNING"));
    assertThat(runningTaskManagerCores(name)).containsExactly(taskManagerCores);
    return deployment.at("/status/jobStatus/startTime").asText();
  }

  private List<String> runningTaskManagerCores(String name) {
    return team.kubectl()
        .get(
            "pods",
            "--selector=component=taskmanager,app=" + name,
            "--field-selector=status.phase=Running")
        .path("items")
        .valueStream()
        .map(pod -> pod.at("/spec/containers/0/resources/requests/cpu").asText())
        .toList();
  }

  private JsonNode status(String name) {
    return team.deployment(name).path("status");
  }

  private ConditionFactory untilFlinkIsDone() {
    return await()
        .failFast(kubelet::assertNoCrash)
        .pollInterval(Duration.ofMillis(700))
        .atMost(Duration.ofMinutes(3));
  }
}
