package io.slotguard.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.IllegalConfigurationException;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.kubernetes.KubernetesClusterClientFactory;
import org.apache.flink.kubernetes.configuration.KubernetesConfigOptions;
import org.apache.flink.kubernetes.entrypoint.KubernetesApplicationClusterEntrypoint;
import org.apache.flink.kubernetes.entrypoint.KubernetesWorkerResourceSpecFactory;
import org.apache.flink.kubernetes.kubeclient.FlinkPod;
import org.apache.flink.kubernetes.kubeclient.factory.KubernetesJobManagerFactory;
import org.apache.flink.kubernetes.kubeclient.factory.KubernetesTaskManagerFactory;
import org.apache.flink.kubernetes.kubeclient.parameters.KubernetesJobManagerParameters;
import org.apache.flink.kubernetes.kubeclient.parameters.KubernetesTaskManagerParameters;
import org.apache.flink.kubernetes.shaded.io.fabric8.kubernetes.api.model.Container;
import org.apache.flink.kubernetes.shaded.io.fabric8.kubernetes.api.model.Pod;
import org.apache.flink.kubernetes.shaded.io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.apache.flink.runtime.clusterframework.ContaineredTaskManagerParameters;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessSpec;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.apache.flink.runtime.externalresource.ExternalResourceUtils;
import org.apache.flink.runtime.resourcemanager.WorkerResourceSpec;
import org.apache.flink.runtime.resourcemanager.slotmanager.SlotManagerUtils;

/**
 * The pods that Flink's own factories make for a native FlinkDeployment of {@link RandomManifests},
 * as Pod objects that an API server takes.
 */
public record FlinkPods(ObjectNode jobManager, ObjectNode taskManager) {
  private static final KubernetesSerialization FABRIC8 = new KubernetesSerialization();
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Flink would not deploy the manifest. */
  public static final class Refused extends Exception {
    private static final long serialVersionUID = 1L;

    Refused(RuntimeException cause) {
      super(cause);
    }
  }

  public static FlinkPods of(JsonNode manifest) throws Refused {
    JsonNode spec = manifest.path("spec");
    String name = manifest.path("metadata").path("name").asText();
    Configuration configuration = new Configuration();
    spec.path("flinkConfiguration")
        .properties()
        .forEach(entry -> configuration.setString(entry.getKey(), entry.getValue().asText()));
    configuration.setString("execution.target", "kubernetes-application");
    configuration.setString("taskmanager.rpc.port", "6122");
    configuration.setString("blob.server.port", "6124");
    configuration.set(KubernetesConfigOptions.CLUSTER_ID, name);
    configuration.set(
        KubernetesConfigOptions.NAMESPACE,
        manifest.path("metadata").path("namespace").asText("default"));
    configuration.set(KubernetesConfigOptions.CONTAINER_IMAGE, spec.path("image").asText());
    configuration.setString(
        "kubernetes.internal.jobmanager.entrypoint.class",
        KubernetesApplicationClusterEntrypoint.class.getName());
    OperatorRole jobManager = new OperatorRole(spec, spec.path("jobManager"), "jobmanager");
    OperatorRole taskManager = new OperatorRole(spec, spec.path("taskManager"), "taskmanager");
    jobManager.configure(configuration);
    taskManager.configure(configuration);
    Configuration current = withCurrentCpuKeys(configuration);
    try {
      return new FlinkPods(
          pod(name + "-jobmanager", jobManager(current, template(jobManager))),
          pod(name + "-taskmanager", taskManager(configuration, template(taskManager))));
    } catch (IllegalArgumentException | IllegalConfigurationException refusal) {
      throw new Refused(refusal);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Flink cannot write a nested file in which one key begins another; the operator's is flat. */
  private static Configuration withCurrentCpuKeys(Configuration configuration) {
    Map<String, String> settings = configuration.toMap();
    for (ConfigOption<Double> cpu :
        List.of(
            KubernetesConfigOptions.JOB_MANAGER_CPU, KubernetesConfigOptions.TASK_MANAGER_CPU)) {
      configuration.getOptional(cpu).ifPresent(cores -> settings.put(cpu.key(), cores.toString()));
      settings.remove(cpu.key().replace(".amount", ""));
    }
    return Configuration.fromMap(settings);
  }

  private static Object jobManager(Configuration configuration, FlinkPod template)
      throws IOException {
    KubernetesJobManagerParameters parameters =
        new KubernetesJobManagerParameters(
            configuration,
            new KubernetesClusterClientFactory().getClusterSpecification(configuration));
    return KubernetesJobManagerFactory.buildKubernetesJobManagerSpecification(template, parameters)
        .getDeployment()
        .getSpec()
        .getTemplate();
  }

  /**
   * The active ResourceManager keeps the worker's parts, forgets its totals, and adds them anew.
   */
  private static Object taskManager(Configuration configuration, FlinkPod template) {
    WorkerResourceSpec declared =
        KubernetesWorkerResourceSpecFactory.INSTANCE.createDefaultWorkerResourceSpec(configuration);
    WorkerResourceSpec requested =
        WorkerResourceSpec.fromTotalResourceProfile(
            SlotManagerUtils.generateTaskManagerTotalResourceProfile(declared),
            declared.getNumSlots());
    Configuration effective = new Configuration(configuration);
    effective.removeConfig(TaskManagerOptions.TOTAL_PROCESS_MEMORY);
    effective.removeConfig(TaskManagerOptions.TOTAL_FLINK_MEMORY);
    TaskExecutorProcessSpec process =
        TaskExecutorProcessUtils.processSpecFromWorkerResourceSpec(effective, requested);
    Map<String, String> externalResourceKeys =
        ExternalResourceUtils.getExternalResourceConfigurationKeys(
            effective, KubernetesConfigOptions.EXTERNAL_RESOURCE_KUBERNETES_CONFIG_KEY_SUFFIX);
    KubernetesTaskManagerParameters parameters =
        new KubernetesTaskManagerParameters(
            effective,
            "taskmanager",
            "",
            "",
            ContaineredTaskManagerParameters.create(effective, process),
            externalResourceKeys,
            Set.of());
    return KubernetesTaskManagerFactory.buildTaskManagerKubernetesPod(template, parameters)
        .getInternalResource();
  }

  private static FlinkPod template(OperatorRole role) {
    ObjectNode template = role.podTemplate();
    template.withObjectProperty("metadata");
    Pod pod = FABRIC8.unmarshal(template.toString(), Pod.class);
    Container main = pod.getSpec().getContainers().remove(0);
    return new FlinkPod.Builder().withPod(pod).withMainContainer(main).build();
  }

  private static ObjectNode pod(String name, Object podOrTemplate) throws IOException {
    ObjectNode pod = (ObjectNode) JSON.readTree(FABRIC8.asJson(podOrTemplate));
    pod.put("apiVersion", "v1").put("kind", "Pod").withObjectProperty("metadata").put("name", name);
    return pod;
  }
}
