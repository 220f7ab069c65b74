package io.slotguard.admission.background;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.slotguard.audit.WorkloadAudit;
import io.slotguard.input.ReadFields;
import io.slotguard.kube.ApiObjects;
import io.slotguard.kube.Clients;
import io.slotguard.manifest.JsonWriter;
import io.slotguard.manifest.Workload;
import io.slotguard.manifest.WorkloadKind;
import io.slotguard.policy.Policy;
import io.slotguard.review.Messages;
import io.slotguard.review.Outcome;
import io.slotguard.review.Review;
import io.slotguard.review.Verdict;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one PolicyReport for each workload, where their CRD is installed. It writes only changes.
 */
final class PolicyReports {
  private static final String API = "wgpolicyk8s.io/v1alpha2";
  private static final String OWN = Clients.MANAGED_BY + "%3D" + Clients.MANAGER;
  private static final String DIGEST = "slotguard.io/digest";
  private static final String RISKS = "slotguard.io/risks";
  private static final int MOST_RESULTS = 50;

  private final ApiObjects api;
  private Map<String, Map<String, Stored>> byNamespace = new HashMap<>();
  private boolean installed;

  private record Stored(String digest, String risks) {}

  PolicyReports(ApiObjects api) {
    this.api = api;
  }

  boolean isInstalled() {
    return installed;
  }

  /** Reads what is stored: an earlier auditor's work, less whatever has been deleted. */
  void reload() {
    Map<String, Map<String, Stored>> listed = new HashMap<>();
    installed =
        api.list(
            "apis/" + API + "/policyreports?labelSelector=" + OWN,
            ReadFields.METADATA_ALONE,
            report -> {
              JsonNode metadata = report.path("metadata");
              JsonNode annotations = metadata.path("annotations");
              listed
                  .computeIfAbsent(metadata.path("namespace").asText(), unused -> new HashMap<>())
                  .put(
                      metadata.path("name").asText(),
                      new Stored(
                          annotations.path(DIGEST).asText(), annotations.path(RISKS).asText()));
            });
    byNamespace = listed;
  }

  /** The namespaces that hold a report. */
  Set<String> namespaces() {
    return Set.copyOf(byNamespace.keySet());
  }

  /** The rules that a workload's stored report holds against it; null if it has none. */
  @Nullable String storedRisks(Workload workload) {
    Stored stored =
        byNamespace.getOrDefault(workload.id().namespace(), Map.of()).get(nameOf(workload));
    return stored == null ? null : stored.risks();
  }

  void write(WorkloadAudit audit, String risks) {
    if (!installed) {
      return;
    }
    Workload workload = audit.review().workload();
    ObjectNode report = report(audit.review());
    Stored wanted = new Stored(Names.digest(JsonWriter.compact(report)), risks);
    Map<String, Stored> stored =
        byNamespace.computeIfAbsent(workload.id().namespace(), unused -> new HashMap<>());
    if (!wanted.equals(stored.get(nameOf(workload)))) {
      report.withObject("/metadata/annotations").put(DIGEST, wanted.digest()).put(RISKS, risks);
      long now = Instant.now().getEpochSecond();
      report
          .path("results")
          .forEach(result -> result.withObject("/timestamp").put("seconds", now).put("nanos", 0));
      api.patch(
          path(workload.id().namespace(), nameOf(workload)), PatchType.SERVER_SIDE_APPLY, report);
      stored.put(nameOf(workload), wanted);
    }
  }

  /** Deletes a namespace's other reports. Their owners' deletion would too, but only in the end. */
  void keepOnly(String namespace, Set<String> names) {
    Map<String, Stored> stored = byNamespace.get(namespace);
    if (stored == null) {
      return;
    }
    for (String name : List.copyOf(stored.keySet())) {
      if (!names.contains(name)) {
        api.delete(path(namespace, name));
        stored.remove(name);
      }
    }
    if (stored.isEmpty()) {
      byNamespace.remove(namespace);
    }
  }

  private static String path(String namespace, String name) {
    return "apis/" + API + "/namespaces/" + namespace + "/policyreports/" + name;
  }

  static String nameOf(Workload workload) {
    return Names.of(workload.id().name(), workload.uid());
  }

  static ObjectNode reference(Workload workload) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("apiVersion", WorkloadKind.API_VERSION)
        .put("kind", workload.kind().toString())
        .put("name", workload.id().name())
        .put("uid", workload.uid());
  }

  static ObjectNode report(Review review) {
    Workload workload = review.workload();
    ObjectNode report = ApiObjects.draft(API, "PolicyReport", nameOf(workload));
    ObjectNode metadata =
        report.withObject("/metadata").put("namespace", workload.id().namespace());
    metadata.putObject("labels").put(Clients.MANAGED_BY, Clients.MANAGER);
    metadata.putArray("ownerReferences").add(reference(workload));
    report.set("scope", reference(workload).put("namespace", workload.id().namespace()));
    ObjectNode summary = report.putObject("summary");
    List.of("pass", "fail", "warn", "error", "skip").forEach(kind -> summary.put(kind, 0));
    ArrayNode results = report.putArray("results");
    review.outcomes().stream()
        .limit(MOST_RESULTS)
        .forEach(outcome -> results.add(result(outcome, review.messages())));
    if (results.isEmpty()) {
      results.add(
          result(Clients.MANAGER, Verdict.FITS.toString(), "pass", "no rule found anything"));
    }
    for (JsonNode result : results) {
      String kind = result.path("result").asText();
      summary.put(kind, summary.path(kind).asInt() + 1);
    }
    return report;
  }

  private static ObjectNode result(Outcome outcome, Messages messages) {
    Policy policy = outcome.finding().policy();
    ObjectNode result =
        result(
                policy == null ? Clients.MANAGER : policy.name(),
                outcome.rule().toString(),
                outcome.verdict() == Verdict.UNSATISFIABLE ? "fail" : "warn",
                messages.of(outcome).body())
            .put(
                "severity",
                switch (outcome.verdict()) {
                  case UNSATISFIABLE -> "high";
                  case AT_RISK -> "medium";
                  case FITS -> "info";
                });
    result
        .putObject("properties")
        .put("action", outcome.action().toString())
        .put("field", outcome.finding().field().toString());
    return result;
  }

  private static ObjectNode result(String policy, String rule, String result, String message) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("source", Clients.MANAGER)
        .put("category", "Flink capacity")
        .put("policy", policy)
        .put("rule", rule)
        .put("result", result)
        .put("message", message);
  }
}
