package io.slotguard.admission.background;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.audit.NamespaceAudit;
import io.slotguard.cluster.ClusterView;
import io.slotguard.policy.Mode;
import io.slotguard.review.Reviewer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** What the background audit would write to the API server about a namespace. */
public final class Published {
  private Published() {}

  public static List<JsonNode> about(String namespace, ClusterView view) {
    List<JsonNode> objects = new ArrayList<>();
    NamespaceAudit unused =
        NamespaceAudit.of(
            namespace,
            view,
            new Reviewer(Mode.ENFORCE, InstantSource.system()),
            audit -> {
              objects.add(Events.of(audit, ""));
              objects.add(PolicyReports.report(audit.review()));
            });
    return objects;
  }
}
