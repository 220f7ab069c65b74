package io.slotguard.admission;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@code serve} was told.
 *
 * @param clusterFiles the cluster as files; when there are any, no API server is contacted
 * @param namespace slotguard's own namespace
 * @param mode {@code enforce}, {@code warn} or {@code audit}, in lower case
 * @param operatorConfig the Flink operator's defaults: a file, or a ConfigMap's [NAMESPACE/]NAME
 * @param auditInterval zero turns the background audit off
 */
public record ServeSettings(
    List<Path> clusterFiles,
    String namespace,
    String mode,
    @Nullable String operatorConfig,
    boolean nodeAutoscaler,
    Duration staleAfter,
    Duration auditInterval) {
  // The command line is parsed before Quarkus boots, so there is no bean to hand this to.
  private static volatile @Nullable ServeSettings current;

  public ServeSettings {
    clusterFiles = List.copyOf(clusterFiles);
  }

  public static ServeSettings current() {
    return Objects.requireNonNull(current, "serve has not been started");
  }

  public static void setCurrent(ServeSettings settings) {
    current = settings;
  }
}
