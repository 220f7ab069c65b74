package io.slotguard.testing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Random;

/** Native FlinkDeployments with random sizes, a good part of them impossible. */
public final class RandomManifests {
  private final Random random;

  private RandomManifests(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  /** The same seed gives the same manifest, named job-SEED. */
  public static ObjectNode of(long seed) {
    ObjectNode manifest = JsonNodeFactory.instance.objectNode();
    manifest.put("apiVersion", "flink.apache.org/v1beta1").put("kind", "FlinkDeployment");
    manifest.putObject("metadata").put("name", "job-" + seed).put("namespace", "default");
    new RandomManifests(seed).fill(manifest.putObject("spec"));
    return manifest;
  }

  private void fill(ObjectNode spec) {
    spec.put("image", "flink:1.20").put("flinkVersion", "v1_20").put("serviceAccount", "default");
    spec.putObject("job")
        .put("jarURI", "local:///job.jar")
        .put("parallelism", 1 + random.nextInt(6));
    ObjectNode configuration = spec.putObject("flinkConfiguration");
    maybe(70, configuration, "taskmanager.numberOfTaskSlots", "1", "2", "3", "4");
    if (chance(40)) {
      template(spec.putObject("podTemplate"));
    }
    role(spec.putObject("jobManager"), configuration, "jobmanager");
    role(spec.putObject("taskManager"), configuration, "taskmanager");
    maybe(6, configuration, "jobmanager.memory.heap.size", "256m", "700m");
    maybe(6, configuration, "jobmanager.memory.off-heap.size", "64m", "300m");
    taskManagerOptions(configuration);
  }

  private void taskManagerOptions(ObjectNode configuration) {
    String memory = "taskmanager.memory.";
    maybe(20, configuration, memory + "managed.fraction", "0", "0.05", "0.33", "0.7", "1.0");
    maybe(15, configuration, memory + "managed.size", "0", "100m", "512m");
    maybe(12, configuration, memory + "task.heap.size", "200m", "777m", "1g");
    maybe(10, configuration, memory + "task.off-heap.size", "1m", "256m");
    maybe(10, configuration, memory + "framework.heap.size", "64m", "200m");
    maybe(10, configuration, memory + "network.fraction", "0.02", "0.25");
    maybe(8, configuration, memory + "network.min", "32m", "300m");
    maybe(8, configuration, memory + "network.max", "128m", "1g");
    maybe(10, configuration, "taskmanager.cpu.cores", "0.7", "2", "0");
    if (chance(20)) {
      configuration.put("external-resources", "gpu");
      maybe(90, configuration, "external-resource.gpu.amount", "1", "2", "0");
      maybe(90, configuration, "external-resource.gpu.kubernetes.config-key", "nvidia.com/gpu");
    }
  }

  private void role(ObjectNode role, ObjectNode configuration, String name) {
    boolean block = chance(35);
    if (!block || chance(20)) {
      ObjectNode resource = role.putObject("resource");
      if (chance(85)) {
        resource.put("cpu", pick(0.1, 0.2, 0.25, 0.5, 1.0, 1.1, 2.0, 0.3333));
      }
      String anySize = (900 + random.nextInt(8000)) + "m";
      maybe(96, resource, "memory", anySize, anySize, "2048m", "4g", "2Gi", "3000Mi");
      maybe(20, resource, "ephemeralStorage", "1Gi", "2G");
    }
    if (block) {
      resources(role.putObject("resources"));
    }
    if (chance(30)) {
      template(role.putObject("podTemplate"));
    }
    String kubernetes = "kubernetes." + name;
    maybe(25, configuration, kubernetes + ".cpu.limit-factor", "1", "1.1", "1.5", "2", "3", "0.9");
    maybe(25, configuration, kubernetes + ".memory.limit-factor", "1", "1.1", "1.37", "2", "0.9");
    maybe(10, configuration, kubernetes + pick(".cpu", ".cpu.amount"), "0.4", "1.5");
    maybe(15, configuration, name + ".memory.process.size", "1600m", "3g");
    maybe(8, configuration, name + ".memory.flink.size", "1g", "1400m", "3596m");
    maybe(10, configuration, name + ".memory.jvm-metaspace.size", "96m", "512m");
    maybe(10, configuration, name + ".memory.jvm-overhead.fraction", "0.05", "0.3");
    maybe(8, configuration, name + ".memory.jvm-overhead.min", "64m", "400m");
    maybe(12, configuration, name + ".memory.jvm-overhead.max", "256m", "4g");
  }

  private void resources(ObjectNode resources) {
    ObjectNode requests = resources.putObject("requests");
    ObjectNode limits = resources.putObject("limits");
    maybe(75, requests, "cpu", "200m", "300m", "0.7", "1");
    maybe(60, limits, "cpu", "900m", "1", "1100m", "2", "3");
    maybe(85, requests, "memory", (1000 + random.nextInt(3000)) + "Mi", "2Gi");
    maybe(60, limits, "memory", (3500 + random.nextInt(3000)) + "Mi", "4Gi");
    maybe(20, requests, "ephemeral-storage", "1Gi");
    maybe(20, limits, "ephemeral-storage", "3Gi");
    maybe(10, limits, "example.com/device", "1", "2");
  }

  /** The main container comes first, so that merging by position never repeats a name. */
  private void template(ObjectNode template) {
    ObjectNode spec = template.putObject("spec");
    ArrayNode containers = spec.putArray("containers");
    container(containers, "flink-main-container");
    for (int i = random.nextInt(3); i > 0; i--) {
      container(containers, "sidecar-" + containers.size());
    }
    ArrayNode initContainers = spec.putArray("initContainers");
    for (int i = random.nextInt(4); i > 0; i--) {
      maybe(
          35,
          container(initContainers, "init-" + initContainers.size()),
          "restartPolicy",
          "Always");
    }
  }

  private ObjectNode container(ArrayNode containers, String name) {
    ObjectNode container = containers.addObject().put("name", name).put("image", "busybox");
    ObjectNode resources = container.putObject("resources");
    ObjectNode requests = resources.putObject("requests");
    ObjectNode limits = resources.putObject("limits");
    maybe(60, requests, "cpu", "50m", "0.1", "250m", "0.0005", "2");
    maybe(40, limits, "cpu", "2", "2500m", "4");
    maybe(60, requests, "memory", "64Mi", "100M", "0.5Gi", "1e8", "5Gi");
    maybe(40, limits, "memory", "5Gi", "6G", "8Gi", "8Gi", "1Gi");
    maybe(15, requests, "ephemeral-storage", "500Mi", "2Gi");
    maybe(15, limits, "ephemeral-storage", "2Gi", "10G");
    return container;
  }

  private void maybe(int percent, ObjectNode parent, String key, String... values) {
    if (chance(percent)) {
      parent.put(key, List.of(values).get(random.nextInt(values.length)));
    }
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  @SafeVarargs
  private <T> T pick(T... values) {
    return values[random.nextInt(values.length)];
  }
}
