package io.slotguard.demand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.slotguard.demand.config.OperatorDefaults;
import io.slotguard.demand.job.Size;
import io.slotguard.manifest.Document;
import io.slotguard.manifest.Workload;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.AccessExecutionVertex;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.util.Reference;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A random job starts on real Flink with its predicted minimum of slots, and not with one fewer.
 */
@Tag("slow")
class MiniClusterPropertyIT {
  private static final String STARTS = "starts";
  private static final String LACKS_SLOTS = "lacks slots";
  private static final String UNDECIDED = "undecided: ";
  private static final Set<ExecutionState> RAN =
      Set.of(ExecutionState.RUNNING, ExecutionState.FINISHED);

  private static RpcSystem rpcSystem;

  @BeforeAll
  static void loadRpcSystem() {
    rpcSystem = RpcSystem.load();
  }

  @AfterAll
  static void closeRpcSystem() {
    rpcSystem.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("slotguard.graphs", 18));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void startsOnTheMinimumAndNotOnOneFewer(int seed) throws Exception {
    RandomJob job = RandomJob.of(seed);
    Demand demand =
        DemandModel.of(
            Workload.from(Document.of(job.manifest()), "default"), OperatorDefaults.CHART, null);
    assertThat(demand.job()).as("%s: %s", job, demand.notes()).isNotNull();
    int minimum = (int) demand.slots(Size.MINIMUM);

    assertThat(run(job, minimum, "20s")).as("%s on %d", job, minimum).isEqualTo(STARTS);
    if (minimum > 1) {
      assertThat(run(job, minimum - 1, "700ms"))
          .as("%s on %d", job, minimum - 1)
          .isEqualTo(LACKS_SLOTS);
    }
  }

  private static String run(RandomJob job, int slots, String patience) throws Exception {
    Configuration configuration = Configuration.fromMap(job.settings());
    configuration.setString("rest.address", "127.0.0.1");
    configuration.setString("restart-strategy.type", "none");
    configuration.setString("slot.request.timeout", patience);
    configuration.setString("resourcemanager.standalone.start-up-time", "1min");
    configuration.setString("jobmanager.adaptive-scheduler.resource-wait-timeout", patience);
    configuration.setString("jobmanager.adaptive-scheduler.resource-stabilization-timeout", "0ms");
    configuration.setString("taskmanager.memory.segment-size", "4kb");
    configuration.setString("taskmanager.memory.network.min", "16m");
    configuration.setString("taskmanager.memory.network.max", "16m");
    configuration.setString("taskmanager.memory.framework.off-heap.batch-shuffle.size", "4m");
    configuration.setString("taskmanager.network.sort-shuffle.min-buffers", "16");
    MiniClusterConfiguration shape =
        new MiniClusterConfiguration.Builder()
            .setConfiguration(configuration)
            .setCommonBindAddress("127.0.0.1")
            .withRandomPorts()
            .setNumSlotsPerTaskManager(slots)
            .build();
    MiniCluster cluster = new MiniCluster(shape, () -> Reference.borrowed(rpcSystem));
    try {
      cluster.start();
      soon().until(() -> cluster.requestClusterOverview().get().getNumSlotsTotal() == slots);
      JobGraph graph = job.jobGraph();
      cluster.submitJob(graph).get();
      return soon()
          .until(
              () -> outcome(cluster.getExecutionGraph(graph.getJobID()).get()),
              outcome -> !outcome.startsWith(UNDECIDED));
    } finally {
      cluster.close();
    }
  }

  /** A job has started once every subtask runs or has run. */
  private static String outcome(AccessExecutionGraph graph) {
    if (graph.getState() == JobStatus.FAILED) {
      String failure = graph.getFailureInfo().getExceptionAsString();
      return failure.contains("NoResourceAvailableException") ? LACKS_SLOTS : failure;
    }
    List<List<ExecutionState>> states =
        graph.getAllVertices().values().stream()
            .map(vertex -> Arrays.stream(vertex.getTaskVertices()))
            .map(subtasks -> subtasks.map(AccessExecutionVertex::getExecutionState).toList())
            .toList();
    // The adaptive schedulers show no vertices, or no subtasks, until they have decided on them.
    boolean started =
        !states.isEmpty() && states.stream().allMatch(it -> !it.isEmpty() && RAN.containsAll(it));
    return started ? STARTS : UNDECIDED + states;
  }

  private static ConditionFactory soon() {
    return await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofSeconds(40));
  }
}
