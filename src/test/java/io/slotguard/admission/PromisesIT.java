package io.slotguard.admission;

import static io.slotguard.testing.OneCoreJobs.blueGreen;
import static io.slotguard.testing.OneCoreJobs.child;
import static io.slotguard.testing.OneCoreJobs.job;
import static io.slotguard.testing.OneCoreJobs.sessionCluster;
import static io.slotguard.testing.OneCoreJobs.sessionJob;
import static io.slotguard.testing.OneCoreJobs.standalone;
import static io.slotguard.testing.Team.assertDenied;
import static io.slotguard.testing.Team.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.testing.ApiServer;
import io.slotguard.testing.Command;
import io.slotguard.testing.Command.Result;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.OneCoreJobs;
import io.slotguard.testing.Server;
import io.slotguard.testing.Team;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * What is already promised, as two replicas with one ledger count it. A label picks the replica.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PromisesIT {
  private static final String NAME = "two-replicas";

  private static ControlPlane controlPlane;
  private static String ownNamespace;
  private static List<Server> replicas = List.of();
  private static Team abandoned;
  private static Instant abandonedAt;

  @BeforeAll
  static void start() {
    controlPlane = ControlPlane.shared();
    ownNamespace = controlPlane.newNamespace("slotguard");
    Command serve =
        Server.serve().kubeconfig(controlPlane.kubeconfig()).with("--namespace", ownNamespace);
    replicas = List.of(Server.launch(serve), Server.launch(serve));
    replicas.forEach(Server::awaitReady);
    controlPlane
        .kubectl()
        .apply(
            """
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingWebhookConfiguration
            metadata: {name: %s}
            webhooks:
            """
                    .formatted(NAME)
                + hook("first", replicas.get(0), "DoesNotExist")
                + hook("second", replicas.get(1), "Exists"))
        .orFail();
    abandonAReservation();
  }

  @AfterAll
  static void stop() {
    replicas.forEach(Server::close);
    if (controlPlane != null) {
      controlPlane.kubectl().run("delete", "validatingwebhookconfiguration", NAME).orFail();
    }
  }

  /** The API server counts objects against a quota after its webhooks have admitted them. */
  private static void abandonAReservation() {
    abandoned = teamWithQuota(4);
    abandoned
        .kubectl()
        .run("create", "quota", "objects", "--hard", "count/flinkdeployments.flink.apache.org=0")
        .orFail();
    soon().until(() -> abandoned.dryRun(job("lost", 2)).err().contains("quota: objects"));
    abandonedAt = Instant.now();
    assertThat(abandoned.apply(job("lost", 2)).err()).contains("quota: objects");
    abandoned.kubectl().run("delete", "quota", "objects").orFail();
    abandoned.awaitCoresLeft(1);
    abandoned.awaitDenial(viaSecond(job("next", 2)), "has 1 core left");
  }

  /** Last, so that the other tests fill the wait. */
  @Test
  @Order(Integer.MAX_VALUE)
  void aReservationForAnObjectThatWasNeverStoredExpires() {
    soon()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofMillis(500))
        .until(() -> abandoned.dryRun(job("next", 2)).succeeded());

    assertThat(Duration.between(abandonedAt, Instant.now()))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(30));
    soon().untilAsserted(() -> abandoned.admit(viaSecond(job("next", 2))));
    assertThat(ledger().at("/data/reservations.v1").asText())
        .contains("\"next\"")
        .doesNotContain("\"lost\"");
  }

  @Test
  void fortySimultaneousCreatesAgainstAQuotaThatHoldsTenAdmitTen() {
    for (int round = 0; round < 3; round++) {
      Team team = teamWithQuota(20);

      assertThat(race(team, "flinkdeployments", name -> job(name, 1), "quota-exhausted"))
          .isEqualTo(10);

      for (Server replica : replicas) {
        assertThat(
                replica
                    .log()
                    .lines()
                    .filter(line -> line.contains('"' + team.namespace() + "\",\"name\":\"racer-")))
            .hasSize(20);
      }
    }
  }

  @Test
  void dryRunsReserveNothing() {
    Team team = teamWithQuota(4);
    JsonNode before = ledger();

    team.dryRun(job("first", 3)).orFail();
    team.dryRun(viaSecond(job("second", 3))).orFail();

    assertThat(ledger()).isEqualTo(before);
    team.admit(job("third", 3));
    assertThat(ledger()).isNotEqualTo(before);
  }

  @Test
  void aSettledJobIsChargedByItsPodsAndOneInMidUpgradeByItsSpec() {
    Team team = teamWithQuota(10);
    team.admit(job("orders", 7));
    team.startPods("orders", 2);
    team.awaitCoresLeft(2);

    team.settle("orders", "STABLE");
    team.awaitCoresLeft(7);

    team.stopPods("orders");
    team.setStatus(
        "flinkdeployment/orders",
        "{\"lifecycleState\": \"UPGRADING\", \"jobStatus\": {\"state\": \"FINISHED\"}}");
    team.awaitCoresLeft(2);

    team.settle("orders", "FAILED");
    soon().untilAsserted(() -> team.admit(job("fraud", 9)));
  }

  @Test
  void aStandaloneSessionClusterGivesNoMoreSlotsThanItHas() {
    Team team = newTeam();
    Result early = team.apply(sessionJob("early", "session", 2));
    early.orFail();
    assertThat(early.err()).startsWith("Warning: cannot-judge").contains("does not exist yet");
    team.admit(standalone(sessionCluster("session"), 12));
    team.awaitDenial(sessionJob("probe", "session", 11), "slot-shortfall", "can get 10");
    team.awaitDenial(viaSecond(sessionJob("probe", "session", 11)), "slot-shortfall", "can get 10");

    assertThat(
            race(
                team, "flinksessionjobs", name -> sessionJob(name, "session", 2), "slot-shortfall"))
        .isEqualTo(5);

    team.awaitDenial(standalone(sessionCluster("session"), 11), "slot-shortfall");
    team.kubectl().run("delete", "flinksessionjob", "early").orFail();
    soon().untilAsserted(() -> team.admit(standalone(sessionCluster("session"), 10)));
  }

  @Test
  void aNativeSessionClustersJobsAreChargedForTheTaskManagersThatTheyAdd() {
    Team team = teamWithQuota(6);
    ObjectNode cluster = sessionCluster("session");
    cluster.withObject("/spec/flinkConfiguration").put(OneCoreJobs.SLOTS, "2");
    team.admit(cluster);
    team.awaitDenial(sessionJob("probe", "session", 11), "quota-too-small");
    team.awaitDenial(viaSecond(sessionJob("probe", "session", 11)), "quota-too-small");

    assertThat(
            race(
                team,
                "flinksessionjobs",
                name -> sessionJob(name, "session", 1),
                "quota-exhausted"))
        .isEqualTo(10);

    team.awaitCoresLeft(0);
  }

  @Test
  void aBlueGreenTransitionIsChargedForBothSidesOnceAndItsChildrenPass() {
    Team team = teamWithQuota(8);
    String parent = "flinkbluegreendeployment/orders";
    team.admit(blueGreen("orders", 2));
    team.admit(child(team.kubectl().get(parent), "blue"));
    team.startPods("orders-blue", 2);
    team.settle("orders-blue", "STABLE");
    team.setStatus(parent, "{\"blueGreenState\": \"ACTIVE_BLUE\"}");
    team.awaitCoresLeft(5);

    team.awaitDenial(blueGreen("orders", 5), "quota-", "needs 9 cores");
    team.admit(blueGreen("orders", 4));
    team.awaitCoresLeft(0);

    team.setStatus(parent, "{\"blueGreenState\": \"TRANSITIONING_TO_GREEN\"}");
    ObjectNode green = child(team.kubectl().get(parent), "green");
    ObjectNode stranger = green.deepCopy();
    stranger.withObject("/metadata/ownerReferences/0").put("uid", "another");
    assertDenied(team.apply(stranger), "quota-exhausted");
    team.admit(viaSecond(green));
    team.startPods("orders-green", 4);
    team.settle("orders-green", "STABLE");
    team.awaitCoresLeft(0);

    team.kubectl().run("delete", "flinkdeployment", "orders-blue").orFail();
    team.stopPods("orders-blue");
    team.setStatus(parent, "{\"blueGreenState\": \"ACTIVE_GREEN\"}");
    team.awaitCoresLeft(3);
  }

  /** Creates 40 at once, half through each replica, and returns how many were stored. */
  private static long race(
      Team team, String resource, Function<String, ObjectNode> manifest, String rule) {
    ApiServer apiServer = new ApiServer(controlPlane);
    String path = "/apis/flink.apache.org/v1beta1/namespaces/" + team.namespace() + "/" + resource;
    int before = apiServer.get(path).path("items").size();
    List<CompletableFuture<HttpResponse<String>>> sent =
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    i % 2 == 0
                        ? manifest.apply("racer-" + i)
                        : viaSecond(manifest.apply("racer-" + i)))
            .map(racer -> apiServer.send("POST", path, racer))
            .toList();
    for (HttpResponse<String> response : sent.stream().map(CompletableFuture::join).toList()) {
      if (response.statusCode() != 201) {
        assertThat(response.body()).contains(rule).doesNotContain("apply it again");
        assertThat(response.statusCode()).isEqualTo(403);
      }
    }
    return apiServer.get(path).path("items").size() - (long) before;
  }

  private static ObjectNode viaSecond(ObjectNode manifest) {
    manifest.withObject("/metadata/labels").put("second-replica", "true");
    return manifest;
  }

  private static Team newTeam() {
    return new Team(controlPlane.newNamespace("team", "guard=" + NAME));
  }

  private static Team teamWithQuota(int cores) {
    Team team = newTeam().withQuota(cores);
    team.awaitDenial(viaSecond(job("probe", cores)), "second.slotguard.io", "quota-too-small");
    return team;
  }

  private static JsonNode ledger() {
    return controlPlane.kubectl().in(ownNamespace).get("configmap", "slotguard-ledger");
  }

  private static String hook(String name, Server replica, String labelOperator) {
    return """
        - name: %s.slotguard.io
          admissionReviewVersions: [v1]
          sideEffects: NoneOnDryRun
          timeoutSeconds: 30
          clientConfig: {url: "%s", caBundle: "%s"}
          namespaceSelector: {matchLabels: {guard: %s}}
          objectSelector: {matchExpressions: [{key: second-replica, operator: %s}]}
          rules:
            - {apiGroups: [flink.apache.org], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["*"]}
        """
        .formatted(
            name, replica.url("/validate"), Server.CERTIFICATE.caBundle(), NAME, labelOperator);
  }
}
