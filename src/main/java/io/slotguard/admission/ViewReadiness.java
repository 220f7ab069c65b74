package io.slotguard.admission;

import io.slotguard.kube.ClusterWatch;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Ready once the cluster has been listed. A view that goes stale later stays ready, and warns. */
@Readiness
@Singleton
public class ViewReadiness implements HealthCheck {
  private final Engine engine;

  ViewReadiness(Engine engine) {
    this.engine = engine;
  }

  @Override
  public HealthCheckResponse call() {
    ClusterWatch watch = engine.watch();
    if (watch == null || watch.isReady()) {
      return HealthCheckResponse.up("view");
    }
    return HealthCheckResponse.named("view")
        .down()
        .withData("waitingFor", String.join(", ", watch.unsynced()))
        .build();
  }
}
