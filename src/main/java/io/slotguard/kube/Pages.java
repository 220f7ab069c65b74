package io.slotguard.kube;

import io.fabric8.kubernetes.api.model.DefaultKubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.dsl.internal.HasMetadataOperationsImpl;
import java.net.HttpURLConnection;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Lists of raw objects, a page at a time. */
final class Pages {
  /** Small enough that a page of large pods takes little memory. */
  static final long SIZE = 250;

  private Pages() {}

  @SuppressWarnings("unchecked")
  static HasMetadataOperationsImpl<RawObject, DefaultKubernetesResourceList<RawObject>> of(
      KubernetesClient client,
      ResourceDefinitionContext definition,
      Class<? extends DefaultKubernetesResourceList<RawObject>> page) {
    return new HasMetadataOperationsImpl<>(
        client,
        definition,
        RawObject.class,
        (Class<DefaultKubernetesResourceList<RawObject>>) page);
  }

  /**
   * Returns false where the kind's CRD is not installed.
   *
   * @param progress told the count so far whenever another page follows
   */
  static boolean list(
      FilterWatchListDeletable<RawObject, DefaultKubernetesResourceList<RawObject>, ?> objects,
      Consumer<RawObject> each,
      LongConsumer progress) {
    String next = null;
    long count = 0;
    try {
      while (true) {
        DefaultKubernetesResourceList<RawObject> page =
            objects.list(new ListOptionsBuilder().withLimit(SIZE).withContinue(next).build());
        page.getItems().forEach(each);
        count += page.getItems().size();
        next = page.getMetadata().getContinue();
        if (next == null || next.isEmpty()) {
          return true;
        }
        progress.accept(count);
      }
    } catch (KubernetesClientException failure) {
      if (Clients.statusOf(failure) == HttpURLConnection.HTTP_NOT_FOUND) {
        return false;
      }
      throw failure;
    }
  }
}
