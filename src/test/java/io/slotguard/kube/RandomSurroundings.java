package io.slotguard.kube;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.testing.Cli;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Random quotas, limit ranges and nodes for one job. Many amounts lie on, or one unit beside, what
 * the job takes. Its nodes are labelled and tainted, so that no other job's pods meet them.
 */
final class RandomSurroundings {
  static final String PRIORITY_CLASS = "differential";
  static final String RUNTIME_CLASS = "differential";
  static final String CASE_LABEL = "test.slotguard.io/case";

  private static final String HOST = "kubernetes.io/hostname";
  private static final List<String> COMPUTE = List.of("cpu", "memory");

  private final Random random;
  private final String name;

  RandomSurroundings(long seed, String name) {
    this.random = new Random(seed * 0xC2B2AE3D27D4EB4FL);
    this.name = name;
  }

  /** Gives the manifest's pods selectors, tolerations and classes. */
  void place(ObjectNode manifest) {
    ObjectNode both = manifest.withObject("/spec/podTemplate/spec");
    both.withObjectProperty("nodeSelector").put(CASE_LABEL, name);
    ArrayNode tolerations = both.putArray("tolerations");
    tolerations.addObject().put("key", CASE_LABEL).put("operator", "Exists");
    if (chance(60)) {
      tolerations
          .addObject()
          .put("key", "dedicated")
          .put("value", pick("flink", "flink", "other"))
          .put("effect", pick("NoSchedule", ""));
    }
    if (chance(30)) {
      both.put("priorityClassName", PRIORITY_CLASS);
    }
    if (chance(15)) {
      both.put("runtimeClassName", RUNTIME_CLASS);
    }
    // With the JobManager's node given, the scheduler's preferences cannot decide what fits.
    manifest.withObject("/spec/jobManager/podTemplate/spec/nodeSelector").put(HOST, name + "-0");
    ObjectNode taskManager = manifest.withObject("/spec/taskManager/podTemplate/spec");
    if (chance(20)) {
      taskManager.withObjectProperty("nodeSelector").put("zone", "a");
    }
    if (chance(15)) {
      taskManager.put("activeDeadlineSeconds", 3600);
    }
    if (chance(15)) {
      taskManager
          .withArray(
              "/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms")
          .addObject()
          .putArray("matchExpressions")
          .addObject()
          .put("key", "zone")
          .put("operator", pick("In", "NotIn"))
          .putArray("values")
          .add("b");
    }
    if (chance(15)) {
      taskManager
          .withArray("/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution")
          .addObject()
          .put("topologyKey", HOST)
          .withObject("/labelSelector/matchLabels")
          .put("component", "taskmanager");
    }
  }

  /** Pods of another application, bound to the first node. */
  List<JsonNode> otherPods() {
    JsonNode pod =
        Cli.parse(
            """
            {"metadata": {"name": "other"}, "spec": {"nodeName": "%s-0", "containers": [{"name": "app",
              "image": "busybox", "resources": {"limits": {"cpu": "500m", "memory": "1Gi"}}}]}}"""
                .formatted(name));
    return chance(35) ? List.of(pod) : List.of();
  }

  List<JsonNode> limitRanges(JsonNode demand) {
    List<JsonNode> ranges = new ArrayList<>();
    // Only one has defaults: the API server applies those of several in no fixed order.
    if (chance(45)) {
      ObjectNode item = limitItem(ranges, "Container");
      item.putObject("default")
          .put("cpu", pick("2", "2", "200m"))
          .put("memory", pick("5Gi", "5Gi", "256Mi"));
      item.putObject("defaultRequest").put("cpu", "100m").put("memory", "128Mi");
      if (chance(25)) {
        item.putObject("max").put("cpu", pick("2", "4")).put("memory", pick("5Gi", "8Gi"));
      }
      if (chance(15)) {
        item.putObject("min").put("cpu", pick("50m", "100m"));
      }
    }
    if (chance(25)) {
      ObjectNode item = limitItem(ranges, "Pod");
      String resource = pick("cpu", "memory");
      long ofJobManager = demand.at("/jobManagerPod/limits/" + resource).asLong();
      long ofTaskManager = demand.at("/taskManagerPod/limits/" + resource).asLong();
      if (chance(70)) {
        item.putObject("max").put(resource, near(resource, Math.max(ofJobManager, ofTaskManager)));
      } else {
        item.putObject("maxLimitRequestRatio").put(resource, pick("1", "1500m", "2", "10"));
      }
    }
    return ranges;
  }

  List<JsonNode> quotas(JsonNode demand) {
    List<JsonNode> quotas = new ArrayList<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      ObjectNode quota = named("quota-" + i);
      ObjectNode hard = quota.withObject("/spec/hard");
      boolean isScoped = chance(35);
      for (int lines = 1 + random.nextInt(2); lines > 0; lines--) {
        String side = pick("requests", "limits");
        String resource =
            isScoped || chance(80)
                ? pick("cpu", "memory")
                : pick("ephemeral-storage", "nvidia.com/gpu");
        long total = demand.path("total").path(side).path(resource).asLong();
        hard.put(
            side.equals("requests") && chance(30) && COMPUTE.contains(resource)
                ? resource
                : side + "." + resource,
            near(resource, total));
      }
      if (chance(25)) {
        hard.put("pods", near("pods", demand.path("taskManagers").asLong() + 1));
      }
      if (isScoped && chance(50)) {
        quota.withArray("/spec/scopes").add(pick("Terminating", "NotTerminating", "NotBestEffort"));
      } else if (isScoped) {
        quota
            .withArray("/spec/scopeSelector/matchExpressions")
            .addObject()
            .put("scopeName", "PriorityClass")
            .put("operator", pick("In", "NotIn"))
            .putArray("values")
            .add(PRIORITY_CLASS);
      }
      quotas.add(quota);
    }
    return quotas;
  }

  List<JsonNode> nodes(JsonNode demand) {
    List<JsonNode> nodes = new ArrayList<>();
    for (int count = 1 + random.nextInt(4); nodes.size() < count; ) {
      String host = name + "-" + nodes.size();
      ObjectNode node = named(host);
      node.withObject("/metadata/labels")
          .put(CASE_LABEL, name)
          .put(HOST, host)
          .put("zone", pick("a", "a", "b"));
      ArrayNode taints = node.withArray("/spec/taints");
      taints.addObject().put("key", CASE_LABEL).put("effect", "NoSchedule");
      if (chance(20)) {
        taints
            .addObject()
            .put("key", "dedicated")
            .put("value", "flink")
            .put("effect", pick("NoSchedule", "NoExecute", "PreferNoSchedule"));
      }
      node.withObject("/spec").put("unschedulable", chance(5));
      ObjectNode allocatable = node.withObject("/status/allocatable");
      allocatable.put("pods", pick("2", "110", "110", "110")).put("ephemeral-storage", "200Gi");
      allocatable.put("nvidia.com/gpu", pick("0", "2", "16", "16")).put("example.com/device", "16");
      long taskManagers = 1L + random.nextInt(2);
      for (String resource : COMPUTE) {
        long ofJobManager =
            nodes.isEmpty() ? demand.at("/jobManagerPod/requests/" + resource).asLong() : 0;
        allocatable.put(
            resource,
            near(
                resource,
                ofJobManager
                    + taskManagers * demand.at("/taskManagerPod/requests/" + resource).asLong()));
      }
      nodes.add(node);
    }
    return nodes;
  }

  private String near(String resource, long amount) {
    long near =
        Math.max(
            0, pick(amount - 1, amount, amount, amount + 1, amount * 2, amount * 4, amount * 4));
    return near + (resource.equals("cpu") ? "m" : "");
  }

  private static ObjectNode limitItem(List<JsonNode> ranges, String type) {
    ObjectNode range = named("range-" + ranges.size());
    ranges.add(range);
    return range.withArray("/spec/limits").addObject().put("type", type);
  }

  private static ObjectNode named(String name) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    object.putObject("metadata").put("name", name);
    return object;
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  @SafeVarargs
  private <T> T pick(T... values) {
    return values[random.nextInt(values.length)];
  }
}
