package io.slotguard.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jboss.logging.Logger;

/** slotguard's two webhook configurations as they were at one moment. */
final class CaBundles {
  private static final Logger LOG = Logger.getLogger(CaBundles.class);
  private static final List<String> KINDS =
      List.of("ValidatingWebhookConfiguration", "MutatingWebhookConfiguration");

  private final KubernetesClient client;
  private final List<GenericKubernetesResource> configurations = new ArrayList<>();

  /** Reads them. One may be absent: not installed yet, or switched off. */
  CaBundles(KubernetesClient client, String name) {
    this.client = client;
    for (String kind : KINDS) {
      GenericKubernetesResource configuration = resource(kind, name).get();
      if (configuration != null) {
        configurations.add(configuration);
      }
    }
  }

  /**
   * Sets each {@code caBundle} and nothing else. Fails with a conflict if a configuration has been
   * written since it was read.
   *
   * @return whether all held this bundle already
   */
  boolean publish(String bundle) {
    String encoded = Base64.getEncoder().encodeToString(bundle.getBytes(US_ASCII));
    boolean alreadyPublished = true;
    for (GenericKubernetesResource configuration : configurations) {
      ArrayNode patch = JsonNodeFactory.instance.arrayNode();
      List<?> webhooks = configuration.get("webhooks");
      for (int i = 0; webhooks != null && i < webhooks.size(); i++) {
        if (!encoded.equals(configuration.<String>get("webhooks", i, "clientConfig", "caBundle"))) {
          set(patch, "/webhooks/" + i + "/clientConfig/caBundle", encoded);
        }
      }
      if (!patch.isEmpty()) {
        alreadyPublished = false;
        set(patch, "/metadata/resourceVersion", configuration.getMetadata().getResourceVersion());
        String name = configuration.getMetadata().getName();
        PatchContext context = PatchContext.of(PatchType.JSON);
        context.setFieldManager("slotguard");
        resource(configuration.getKind(), name).patch(context, patch.toString());
        LOG.infof("Set the caBundle of %s %s", configuration.getKind(), name);
      }
    }
    return alreadyPublished;
  }

  private static void set(ArrayNode patch, String path, String value) {
    patch.addObject().put("op", "add").put("path", path).put("value", value);
  }

  private Resource<GenericKubernetesResource> resource(String kind, String name) {
    return client
        .genericKubernetesResources(
            new ResourceDefinitionContext.Builder()
                .withGroup("admissionregistration.k8s.io")
                .withVersion("v1")
                .withKind(kind)
                .withPlural(kind.toLowerCase(Locale.ROOT) + "s")
                .withNamespaced(false)
                .build())
        .withName(name);
  }
}
