package io.slotguard.admission;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.manifest.Document;
import io.slotguard.manifest.Documents;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.SyntaxException;
import io.slotguard.manifest.Workload;
import io.slotguard.manifest.WorkloadId;
import io.slotguard.manifest.WorkloadKind;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of an AdmissionReview that slotguard reads. */
record AdmissionRequest(JsonNode request) {
  static final String API_VERSION = "admission.k8s.io/v1";
  static final String KIND = "AdmissionReview";

  private static final JsonFactory JSON = new JsonFactory();
  private static final String DELETION_TIMESTAMP = "/object/metadata/deletionTimestamp";
  private static final Set<String> HEAD =
      Set.of(
          "/request/uid",
          "/request/operation",
          "/request/subResource",
          "/request" + DELETION_TIMESTAMP);
  private static final int HEAD_DEPTH = 4;
  private static final int BYTES_BEFORE_NAMESPACE = 4096;

  /** Throws an {@link InputException} for anything else, or a {@link SyntaxException}. */
  static AdmissionRequest parse(byte[] body) {
    JsonNode review = Documents.parseJson(body);
    if (!review.path("kind").asText().equals(KIND)
        || !review.path("apiVersion").asText().equals(API_VERSION)) {
      throw new InputException("the body is no " + KIND + " of " + API_VERSION);
    }
    AdmissionRequest request = new AdmissionRequest(review.path("request"));
    if (!request.request().path("uid").isTextual() || request.uid().isEmpty()) {
      throw new InputException("the " + KIND + " has no request.uid");
    }
    return request;
  }

  /**
   * What can be had of a review too deep or too large to read whole: the fields of {@link #HEAD},
   * which the API server sends before any spec.
   */
  static AdmissionRequest peek(byte[] body) {
    ObjectNode review = JsonNodeFactory.instance.objectNode();
    AdmissionRequest head = new AdmissionRequest(review.putObject("request"));
    try (JsonParser parser = JSON.createParser(body)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        JsonStreamContext place = parser.getParsingContext();
        if (token == JsonToken.VALUE_STRING
            && place.getNestingDepth() <= HEAD_DEPTH
            && HEAD.contains(place.pathAsPointer().toString())) {
          review
              .withObject(place.pathAsPointer().head())
              .put(place.getCurrentName(), parser.getText());
        }
      }
      return head;
    } catch (IOException pastTheParsersOwnLimit) {
      return head;
    }
  }

  /** The API server sends it near the start. Empty where it is not there. */
  static String peekNamespace(byte[] body) {
    try (JsonParser parser =
        JSON.createParser(body, 0, Math.min(body.length, BYTES_BEFORE_NAMESPACE))) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING
            && parser.getParsingContext().getNestingDepth() == 2
            && "namespace".equals(parser.currentName())) {
          return parser.getText();
        }
      }
      return "";
    } catch (IOException cutShort) {
      return "";
    }
  }

  String uid() {
    return request.path("uid").asText();
  }

  String operation() {
    return request.path("operation").asText();
  }

  String user() {
    return request.path("userInfo").path("username").asText();
  }

  boolean isDryRun() {
    return request.path("dryRun").asBoolean();
  }

  boolean isScale() {
    return subresource().equals("scale");
  }

  /** Whether it creates or changes a spec. Deletions and writes of status always pass. */
  boolean isWrite() {
    return (operation().equals("CREATE") || operation().equals("UPDATE"))
        && (subresource().isEmpty() || isScale());
  }

  /** Whether the object only waits for its finalizers to be removed. */
  boolean isDeleting() {
    return operation().equals("UPDATE") && request.at(DELETION_TIMESTAMP).isTextual();
  }

  @Nullable Workload workload() {
    return Workload.from(Document.of(request.path("object")), namespace());
  }

  @Nullable Workload oldWorkload() {
    return operation().equals("UPDATE")
        ? Workload.from(Document.of(request.path("oldObject")), namespace())
        : null;
  }

  /** The FlinkDeployment of a Scale. */
  WorkloadId scaled() {
    return new WorkloadId(
        WorkloadKind.DEPLOYMENT,
        namespace(),
        request.path("name").asText(request.at("/object/metadata/name").asText()));
  }

  /** A Scale leaves out replicas of 0. */
  int replicas() {
    return request.path("object").path("spec").path("replicas").asInt();
  }

  int oldReplicas() {
    return request.path("oldObject").path("spec").path("replicas").asInt();
  }

  private String namespace() {
    String namespace = request.path("namespace").asText("");
    return namespace.isEmpty() ? "default" : namespace;
  }

  private String subresource() {
    return request.path("subResource").asText("");
  }
}
