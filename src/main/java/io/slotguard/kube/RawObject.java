package io.slotguard.kube;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.DefaultKubernetesResourceList;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Any object as a JSON tree, without the bulky fields that no rule reads. */
@JsonDeserialize(using = RawObject.Reader.class)
public class RawObject implements HasMetadata {
  private static final long serialVersionUID = 1L;

  private static final ObjectNode NOTHING = new ObjectNode(JsonNodeFactory.instance, Map.of());

  private final ObjectNode json;
  private ObjectMeta metadata = new ObjectMeta();

  RawObject(ObjectNode json) {
    this.json = json;
    JsonNode stated = json.path("metadata");
    metadata.setName(stated.path("name").textValue());
    metadata.setNamespace(stated.path("namespace").textValue());
    metadata.setResourceVersion(stated.path("resourceVersion").textValue());
  }

  private RawObject() {
    this.json = NOTHING;
  }

  /**
   * An object of which only the name is known. A large cluster makes many at once, so they are
   * small.
   */
  static RawObject named(String namespace, String name) {
    RawObject object = new RawObject();
    object.metadata.setNamespace(namespace);
    object.metadata.setName(name);
    return object;
  }

  @JsonValue
  ObjectNode json() {
    return json;
  }

  String namespace() {
    return requireNonNullElse(metadata.getNamespace(), "");
  }

  @Override
  public ObjectMeta getMetadata() {
    return metadata;
  }

  @Override
  public void setMetadata(ObjectMeta metadata) {
    this.metadata = metadata;
  }

  @Override
  public String getKind() {
    return json.path("kind").asText();
  }

  @Override
  public String getApiVersion() {
    return json.path("apiVersion").asText();
  }

  @Override
  public void setApiVersion(String version) {
    json.put("apiVersion", version);
  }

  /** A page of them. */
  public static final class Page extends DefaultKubernetesResourceList<RawObject> {
    private static final long serialVersionUID = 1L;
  }

  /** A page of pods or nodes, of which there are many, and little of each is needed. */
  public static final class LeanPage extends DefaultKubernetesResourceList<RawObject> {
    private static final long serialVersionUID = 1L;

    @Override
    @JsonDeserialize(contentUsing = LeanReader.class)
    public void setItems(List<RawObject> items) {
      super.setItems(items);
    }
  }

  /** Skips fields while it parses, so that they never take memory. */
  public static class Reader extends JsonDeserializer<RawObject> {
    /** The fields to skip, under the name of the field that holds them. */
    Map<String, Set<String>> skipped() {
      return Map.of("metadata", Set.of("managedFields"));
    }

    @Override
    public RawObject deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return new RawObject(object(parser, context, "", skipped()));
    }

    private static ObjectNode object(
        JsonParser parser,
        DeserializationContext context,
        String holder,
        Map<String, Set<String>> skipped)
        throws IOException {
      ObjectNode object = context.getNodeFactory().objectNode();
      Set<String> unwanted = skipped.getOrDefault(holder, Set.of());
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        JsonToken first = parser.nextToken();
        if (unwanted.contains(name)) {
          parser.skipChildren();
        } else if (first == JsonToken.START_OBJECT && skipped.containsKey(name)) {
          object.set(name, object(parser, context, name, skipped));
        } else if (first == JsonToken.START_ARRAY && skipped.containsKey(name)) {
          ArrayNode items = object.putArray(name);
          while (parser.nextToken() == JsonToken.START_OBJECT) {
            items.add(object(parser, context, name, skipped));
          }
        } else {
          object.set(name, context.readTree(parser));
        }
      }
      return object;
    }
  }

  public static final class LeanReader extends Reader {
    private static final Set<String> OF_A_CONTAINER =
        Set.of(
            "env",
            "envFrom",
            "args",
            "command",
            "ports",
            "volumeMounts",
            "livenessProbe",
            "readinessProbe",
            "startupProbe",
            "lifecycle",
            "securityContext");
    private static final Map<String, Set<String>> SKIPPED =
        Map.of(
            "metadata", Set.of("managedFields", "annotations"),
            "spec",
                Set.of("volumes", "securityContext", "tolerations", "topologySpreadConstraints"),
            "containers", OF_A_CONTAINER,
            "initContainers", OF_A_CONTAINER,
            "status",
                Set.of(
                    "conditions",
                    "containerStatuses",
                    "initContainerStatuses",
                    "images",
                    "nodeInfo",
                    "addresses"));

    @Override
    Map<String, Set<String>> skipped() {
      return SKIPPED;
    }
  }
}
