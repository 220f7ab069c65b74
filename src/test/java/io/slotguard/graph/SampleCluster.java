package io.slotguard.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.PackagedProgramUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/**
 * A MiniCluster in a JVM of its own, so that it can be of either Flink line. Its arguments are a
 * jar, a scheduler and a number of slots. It prints its address, then submits the two-source job at
 * each parallelism that it reads and prints the job's id.
 */
public final class SampleCluster {
  static final String ANSWER = "answer: ";

  private SampleCluster() {}

  public static void main(String[] arguments) throws Exception {
    Configuration configuration = new Configuration();
    configuration.setString("rest.address", "127.0.0.1");
    configuration.setString("jobmanager.scheduler", arguments[1]);
    configuration.setString(
        "jobmanager.adaptive-scheduler.resource-stabilization-timeout", "100ms");
    configuration.setString("taskmanager.memory.network.min", "128m");
    configuration.setString("taskmanager.memory.network.max", "128m");
    configuration.setString("web.refresh-interval", "100ms");
    configuration.setString("rest.cache.execution-graph.expiry", "100ms");
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setCommonBindAddress("127.0.0.1")
                .withRandomPorts()
                .setNumSlotsPerTaskManager(Integer.parseInt(arguments[2]))
                .build());
    cluster.start();
    System.out.println(ANSWER + cluster.getRestAddress().get());

    // Its parameter is a JobGraph in 1.20 and an ExecutionPlan in 2.x.
    Method submit =
        Arrays.stream(MiniCluster.class.getMethods())
            .filter(method -> method.getName().equals("submitJob"))
            .findFirst()
            .orElseThrow();
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      PackagedProgram program =
          PackagedProgram.newBuilder()
              .setJarFile(new File(arguments[0]))
              .setArguments("two-sources")
              .build();
      JobGraph job =
          PackagedProgramUtils.createJobGraph(
              program, new Configuration(), Integer.parseInt(line), true);
      ((CompletableFuture<?>) submit.invoke(cluster, job)).get();
      System.out.println(ANSWER + job.getJobID());
    }
    Runtime.getRuntime().halt(0);
  }
}
