package io.slotguard.kube;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Text;
import java.time.Duration;

/** How slotguard finds its cluster and reads the client's failures. */
public final class Clients {
  private Clients() {}

  public static boolean inPod() {
    return System.getenv("KUBERNETES_SERVICE_HOST") != null;
  }

  /**
   * The kubeconfig's cluster, or the pod's. With neither it refuses: the client would try a default
   * address.
   */
  public static Config configuration() {
    Config config;
    try {
      config = Config.autoConfigure(null);
    } catch (RuntimeException failure) {
      throw new InputException(
          "cannot read the kubeconfig: "
              + String.valueOf(failure.getMessage()).lines().findFirst().orElse(""));
    }
    if (config.getCurrentContext() == null && !inPod()) {
      throw new InputException(
          "no cluster to watch: there is no kubeconfig with a current context, and this is not a pod. Set KUBECONFIG, or give --cluster FILE");
    }
    return config;
  }

  /** The same connection, with a time limit and none of the client's own retries. */
  public static KubernetesClient withoutRetries(KubernetesClient client, Duration timeout) {
    return client
        .newClient(
            new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                .withRequestRetryBackoffLimit(0)
                .withRequestTimeout((int) timeout.toMillis())
                .build())
        .adapt(KubernetesClient.class);
  }

  /** The HTTP status behind a failure, or 0 when there was no answer. */
  public static int statusOf(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof KubernetesClientException refused && refused.getCode() > 0) {
        return refused.getCode();
      }
    }
    return 0;
  }

  public static String describe(Throwable failure) {
    Throwable cause = failure;
    while (true) {
      if (cause instanceof KubernetesClientException refused && refused.getStatus() != null) {
        return Text.printable(String.valueOf(refused.getStatus().getMessage()));
      }
      if (cause.getCause() == null) {
        return Text.printable(
            Text.shortened(
                requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()), 300));
      }
      cause = cause.getCause();
    }
  }
}
