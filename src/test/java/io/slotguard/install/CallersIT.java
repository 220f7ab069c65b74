package io.slotguard.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.testing.Command;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.Kubectl;
import io.slotguard.testing.Scratch;
import io.slotguard.testing.Server;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An upgrade from replicas that serve any caller, then a rotation, with every apply judged. */
@Tag("slow")
class CallersIT {
  private static final ConditionFactory SOON = await().atMost(Duration.ofSeconds(90));
  private static final String HOOK = "validatingwebhookconfiguration";

  private final ControlPlane controlPlane = ControlPlane.shared();
  private final String namespace = controlPlane.newNamespace("guard");
  private final Kubectl own = controlPlane.kubectl().in(namespace);
  private final Kubectl team = controlPlane.kubectl().in(controlPlane.newNamespace("team"));
  private final Command helm =
      Chart.helm().kubeconfig(controlPlane.kubeconfig()).with("--namespace", namespace);
  private final String values = "shutdownDelaySeconds=2,service.port=" + Scratch.freePort();

  @AfterEach
  void uninstall() {
    helm.with("uninstall", "slotguard", "--ignore-not-found").run().orFail();
  }

  @Test
  void onlyTheApiServerIsServedAndNoReviewIsLost() {
    helm.with("install", "slotguard", Chart.FOLDER, "--set", values + ",webhook.secretPaths=false")
        .run()
        .orFail();
    try (Pods pods = new Pods(namespace)) {
      Server old = pods.start(1).get(0);
      standInForItsPod();
      SOON.until(() -> apply().err().contains("slot-shortfall"));
      assertThat(pods.postAsAStranger("/validate")).containsOnly(200);

      Applies applies = new Applies(1, number -> apply());
      try (applies) {
        upgrade();
        pods.start(2);
        applies.awaitMore(4);
        assertThat(path()).isEqualTo("/validate");

        old.stop();
        own.run("delete", "pod", "old", "--force").orFail();
        SOON.until(() -> pods.postAsAStranger("/validate"), List.of(403, 403)::equals);
        String first = path();

        upgrade();
        assertThat(path()).isEqualTo(first);

        own.run("annotate", HOOK, "slotguard", "slotguard.io/rotate=path").orFail();
        SOON.until(() -> pods.postAsAStranger(first), List.of(403, 403)::equals);
      }
      assertThat(applies.results())
          .allSatisfy(result -> assertThat(result.err()).contains("slot-shortfall"));
      assertThat(team.apply(Jobs.fitting("fits"), "--output=json").orFail())
          .contains("slotguard.io/verdict");
      for (String guess : List.of("/", "/mutate", "/validate/0", "/validate/../validate")) {
        assertThat(pods.postAsAStranger(guess)).containsOnly(403);
      }
      String secret = path().substring("/validate/".length());
      assertThat(secret).hasSize(32);
      assertThat(pods.ready())
          .allSatisfy(server -> assertThat(server.log() + server.metrics()).doesNotContain(secret));
    }
  }

  private Command.Result apply() {
    return team.apply(Jobs.shortOfSlots("short"), "--dry-run=server");
  }

  private void upgrade() {
    helm.with("upgrade", "slotguard", Chart.FOLDER, "--set", values).run().orFail();
  }

  private String path() {
    return own.get(HOOK, "slotguard").at("/webhooks/0/clientConfig/service/path").asText();
  }

  /** With no kubelet, the Deployment's own pods never run. */
  private void standInForItsPod() {
    ObjectNode pod = (ObjectNode) own.get("deployment", "slotguard").at("/spec/template");
    pod.put("apiVersion", "v1").put("kind", "Pod").withObject("/metadata").put("name", "old");
    own.apply(pod.toString()).orFail();
    own.run(
            "patch",
            "pod",
            "old",
            "--subresource=status",
            "--type=merge",
            "--patch={\"status\": {\"phase\": \"Running\"}}")
        .orFail();
  }
}
