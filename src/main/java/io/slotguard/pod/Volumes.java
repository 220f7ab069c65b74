package io.slotguard.pod;

import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A pod's persistent storage.
 *
 * @param claims the names of the existing claims that it mounts
 * @param ephemeral the claims that are made for each such pod
 */
public record Volumes(List<String> claims, List<Ephemeral> ephemeral) {

  /**
   * A generic ephemeral volume.
   *
   * @param storageClass empty where the cluster's default decides
   */
  public record Ephemeral(String name, String storageClass, long bytes) {}

  public static Volumes read(Value spec) {
    Set<String> claims = new LinkedHashSet<>();
    List<Ephemeral> ephemeral = new ArrayList<>();
    for (Value volume : spec.get("volumes").items()) {
      String claim = volume.get("persistentVolumeClaim").get("claimName").text();
      if (!claim.isEmpty()) {
        claims.add(claim);
      }
      Value template = volume.get("ephemeral").get("volumeClaimTemplate").get("spec");
      if (template.isPresent()) {
        ephemeral.add(
            new Ephemeral(
                volume.get("name").text(),
                template.get("storageClassName").text(),
                Resources.read(template.get("resources").get("requests")).get("storage")));
      }
    }
    return new Volumes(List.copyOf(claims), List.copyOf(ephemeral));
  }

  /** What one pod's ephemeral claims take, under the names that a quota has for it. */
  public Resources quotaUse() {

    if (ephemeral.isEmpty()) {
      return Resources.NONE;
    }
    Map<String, Long> use = new HashMap<>();
    for (Ephemeral claim : ephemeral) {
      use.merge("count/persistentvolumeclaims", 1L, Quantities::add);
      for (String prefix :
          claim.storageClass.isEmpty()
              ? List.of("")
              : List.of("", claim.storageClass + ".storageclass.storage.k8s.io/")) {
        use.merge(prefix + "persistentvolumeclaims", 1L, Quantities::add);
        use.merge(prefix + "requests.storage", claim.bytes, Quantities::add);
      }
    }
    return Resources.of(use);
  }
}
