package io.slotguard.admission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.slotguard.admission.background.Published;
import io.slotguard.cluster.LiveView;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.manifest.Document;
import io.slotguard.policy.Mode;
import io.slotguard.resize.Fixes;
import io.slotguard.review.Reviewer;
import io.slotguard.testing.Cli;
import io.slotguard.testing.OneCoreJobs;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;

/** The two routes in this JVM, on a namespace with a quota of 10 cores. */
final class Routes {
  private static final String NAMESPACE = "team";
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final ReviewScheduler SCHEDULER = new ReviewScheduler();

  private final LiveView view = new LiveView();
  private final Admission admission;

  Routes(Mode mode) {
    put(Cli.parse(OneCoreJobs.quota(10)));
    Fixes fixes = new Fixes(new Reviewer(mode, InstantSource.system()), Duration.ofSeconds(10));
    admission =
        new Admission(
            view, fixes, mode, null, new ReviewMetrics(new SimpleMeterRegistry()), SCHEDULER);
  }

  static ObjectNode creation(JsonNode object) {
    return OneCoreJobs.creation(NAMESPACE, object);
  }

  static ObjectNode update(JsonNode old, JsonNode object) {
    ObjectNode review = creation(object);
    review.withObject("/request").put("operation", "UPDATE").set("oldObject", old);
    return review;
  }

  List<JsonNode> published() {
    return Published.about(NAMESPACE, view.current());
  }

  void put(JsonNode object) {
    Document document = Document.of(object);
    view.put(ObjectKind.of(document), NAMESPACE, document);
  }

  void remove(JsonNode object) {
    Document document = Document.of(object);
    view.remove(ObjectKind.of(document), NAMESPACE, document.name());
  }

  Response post(String route, Object body) {
    byte[] bytes = body.toString().getBytes(UTF_8);
    return WebhookResource.answer(
            route.equals("validate")
                ? admission.validate(bytes, PATIENCE)
                : admission.mutate(bytes, PATIENCE))
        .toCompletableFuture()
        .join();
  }

  JsonNode validate(Object review) {
    return answer(post("validate", review));
  }

  JsonNode mutate(Object review) {
    JsonNode response = answer(post("mutate", review));
    assertThat(response.path("allowed").asBoolean()).as("/mutate never denies").isTrue();
    assertThat(response.has("patchType")).isEqualTo(response.has("patch"));
    return response;
  }

  private static JsonNode answer(Response response) {
    assertThat(response.getStatus()).as("%s", response.getEntity()).isEqualTo(200);
    JsonNode review = Cli.parse(new String((byte[]) response.getEntity(), UTF_8));
    assertThat(review.path("apiVersion").asText()).isEqualTo("admission.k8s.io/v1");
    assertThat(review.path("kind").asText()).isEqualTo("AdmissionReview");
    assertThat(review.at("/response/uid").asText()).isEqualTo("request-1");
    return review.path("response");
  }
}
