package io.slotguard.admission;

import static io.slotguard.testing.OneCoreJobs.job;
import static io.slotguard.testing.Team.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.testing.ApiServer;
import io.slotguard.testing.Cli;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.Kubectl;
import io.slotguard.testing.OneCoreJobs;
import io.slotguard.testing.Scratch;
import io.slotguard.testing.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A server whose API server, ledger or CRD is not there. It is sent its reviews directly. */
@Tag("slow")
class OutageIT {
  private static final String CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
  private static final String BLUE_GREEN_CRD = "flinkbluegreendeployments.flink.apache.org";

  private final ControlPlane controlPlane = ControlPlane.shared();
  private final ApiServer apiServer = controlPlane.api();
  private final String namespace = controlPlane.newNamespace("team");
  private final Kubectl kubectl = controlPlane.kubectl().in(namespace);

  @Test
  void aViewThatIsNotSyncedOrIsLostWarnsAndThenCatchesUp() throws IOException {
    kubectl.apply(OneCoreJobs.quota(10)).orFail();
    kubectl.apply(job("leaving", 5).toString()).orFail();
    try (Relay relay = new Relay(apiServer.port());
        Server server =
            launch(kubeconfigVia(relay), "--namespace", namespace, "--stale-after", "2s")) {
      soon()
          .atMost(Duration.ofMinutes(2))
          .ignoreExceptions()
          .until(() -> server.management("/q/health/live").statusCode() == 200);
      assertThat(server.management("/q/health/ready").body()).contains("DOWN", "resourcequotas");
      assertWarns(dryRun(server, job("orders", 20)), "cannot-judge", "not yet synced");

      relay.connect();
      server.awaitReady();
      soon()
          .untilAsserted(() -> assertDenies(dryRun(server, job("orders", 5)), "has 4 cores left"));

      relay.cut();
      soon()
          .untilAsserted(
              () ->
                  assertWarns(
                      dryRun(server, job("orders", 5)), "quota-exhausted", "the view is stale"));
      assertDenies(dryRun(server, job("orders", -1)), "invalid-spec");
      assertThat(server.isReady()).isTrue();
      kubectl.run("delete", "flinkdeployment", "leaving").orFail();
      kubectl.apply(job("arriving", 6).toString()).orFail();

      relay.connect();
      soon()
          .untilAsserted(() -> assertDenies(dryRun(server, job("orders", 5)), "has 3 cores left"));
    }
  }

  @Test
  void aLedgerAndACrdThatAreMissingAtTheStartAreUsedOnceTheyCome() {
    kubectl.apply(OneCoreJobs.quota(10)).orFail();
    String ownNamespace = namespace + "-late";
    ObjectNode crd = (ObjectNode) apiServer.get(CRDS + "/" + BLUE_GREEN_CRD);
    crd.putObject("metadata").put("name", BLUE_GREEN_CRD);
    kubectl.run("delete", "crd", BLUE_GREEN_CRD).orFail();
    try (Server server = launch(controlPlane.kubeconfig(), "--namespace", ownNamespace)) {
      try {
        server.awaitReady();
      } finally {
        apiServer.create(CRDS, crd);
        controlPlane.awaitCrds();
      }
      apiServer.create(path("flinkbluegreendeployments"), OneCoreJobs.blueGreen("late", 2));
      soon()
          .untilAsserted(() -> assertDenies(dryRun(server, job("orders", 9)), "has 7 cores left"));

      assertWarns(
          validate(server, OneCoreJobs.creation(namespace, job("first", 3))),
          "cannot-judge",
          "ledger cannot be reached");
      assertDenies(dryRun(server, job("orders", 9)), "has 3 cores left");
      assertThat(server.metrics()).contains("slotguard_ledger_failures_total 1");

      kubectl.run("create", "namespace", ownNamespace).orFail();
      JsonNode response = validate(server, OneCoreJobs.creation(namespace, job("second", 1)));
      assertThat(response.at("/auditAnnotations/verdict").asText())
          .as("%s", response)
          .isEqualTo("fits");
      assertThat(
              apiServer
                  .get("/api/v1/namespaces/" + ownNamespace + "/configmaps/slotguard-ledger")
                  .toString())
          .contains("second");
    }
  }

  @Test
  void aStoredObjectPastTheLimitsDoesNotStopTheView() {
    kubectl.apply(OneCoreJobs.quota(10)).orFail();
    try {
      storeDeepJob("listed");
      try (Server server =
          launch(controlPlane.kubeconfig(), "--namespace", namespace).awaitReady()) {
        storeDeepJob("watched");
        apiServer.create(path("flinkdeployments"), job("plain", 2));

        soon()
            .untilAsserted(
                () -> assertDenies(dryRun(server, job("orders", 9)), "has 7 cores left"));
        assertThat(server.log()).contains("left out FlinkDeployment " + namespace + "/listed");
      }
    } finally {
      apiServer.send("DELETE", path("flinkdeployments"), "").join();
    }
  }

  private void storeDeepJob(String name) {
    String deep = "\"deep\":" + "[".repeat(5000) + "]".repeat(5000) + ",";
    String job =
        job(name, 1)
            .toString()
            .replace("\"flinkConfiguration\":{", "\"flinkConfiguration\":{" + deep);
    assertThat(apiServer.send("POST", path("flinkdeployments"), job).join().statusCode())
        .isEqualTo(201);
  }

  private String path(String resource) {
    return "/apis/flink.apache.org/v1beta1/namespaces/" + namespace + "/" + resource;
  }

  private static Server launch(Path kubeconfig, Object... arguments) {
    return Server.launch(Server.serve().kubeconfig(kubeconfig).with(arguments));
  }

  private Path kubeconfigVia(Relay relay) {
    return Scratch.write(
        Scratch.folder("relay").resolve("kubeconfig"),
        Scratch.read(controlPlane.kubeconfig())
            .replace("127.0.0.1:" + apiServer.port(), "127.0.0.1:" + relay.port()));
  }

  private JsonNode dryRun(Server server, JsonNode manifest) {
    ObjectNode review = OneCoreJobs.creation(namespace, manifest);
    review.withObject("/request").put("dryRun", true);
    return validate(server, review);
  }

  private static JsonNode validate(Server server, JsonNode review) {
    return Cli.parse(server.post("/validate", review.toString()).body()).path("response");
  }

  private static void assertWarns(JsonNode response, String... words) {
    assertThat(response.path("allowed").asBoolean()).as("%s", response).isTrue();
    assertThat(response.path("warnings").toString()).contains(words);
  }

  private static void assertDenies(JsonNode response, String words) {
    assertThat(response.at("/status/message").asText()).as("%s", response).contains(words);
    assertThat(response.path("allowed").asBoolean()).isFalse();
  }
}
