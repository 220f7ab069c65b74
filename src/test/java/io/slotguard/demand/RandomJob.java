package io.slotguard.demand;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.StreamExchangeMode;
import org.apache.flink.streaming.runtime.partitioner.RebalancePartitioner;
import org.apache.flink.streaming.runtime.partitioner.RescalePartitioner;

/** A small random job, both as a manifest with its graph declared and as Flink's own JobGraph. */
record RandomJob(Mode mode, int parallelism, List<Vertex> vertices) {
  enum Mode {
    STREAMING("STREAMING", "Default"),
    ADAPTIVE("STREAMING", "Adaptive"),
    BATCH("BATCH", "Default"),
    ADAPTIVE_BATCH("BATCH", "AdaptiveBatch");

    private final String runtimeMode;
    private final String scheduler;

    Mode(String runtimeMode, String scheduler) {
      this.runtimeMode = runtimeMode;
      this.scheduler = scheduler;
    }
  }

  /** A parallelism of 0 is inherited. */
  record Vertex(int parallelism, String group, List<Input> inputs) {}

  record Input(int from, boolean blocking, boolean pointwise) {}

  /** Pipelined batch regions are where the arithmetic is hard, so they come up most. */
  private static final List<Mode> MODES =
      List.of(
          Mode.STREAMING, Mode.BATCH, Mode.ADAPTIVE, Mode.BATCH, Mode.ADAPTIVE_BATCH, Mode.BATCH);

  static RandomJob of(int seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    Mode mode = MODES.get(seed % MODES.size());
    List<Vertex> vertices = new ArrayList<>();
    for (int left = 2 + random.nextInt(4); left > 0; left--) {
      // Flink can stall, on any number of slots, on a union of blocking and pipelined inputs.
      boolean blocking =
          mode == Mode.ADAPTIVE_BATCH || (mode == Mode.BATCH && random.nextInt(100) < 35);
      List<Input> inputs = new ArrayList<>();
      for (int from = 0; from < vertices.size(); from++) {
        if (random.nextInt(100) < (from == vertices.size() - 1 ? 75 : 30)) {
          inputs.add(new Input(from, blocking, random.nextInt(100) < 65));
        }
      }
      String group = List.of("default", "default", "a", "b").get(random.nextInt(4));
      vertices.add(new Vertex(random.nextInt(6), group, inputs));
    }
    return new RandomJob(mode, 1 + random.nextInt(4), vertices);
  }

  private boolean isBatch() {
    return mode.runtimeMode.equals("BATCH");
  }

  Map<String, String> settings() {
    return Map.of(
        "execution.runtime-mode", mode.runtimeMode, "jobmanager.scheduler", mode.scheduler);
  }

  ObjectNode manifest() {
    ObjectNode manifest = JsonNodeFactory.instance.objectNode();
    manifest.put("apiVersion", "flink.apache.org/v1beta1").put("kind", "FlinkDeployment");
    ObjectNode metadata = manifest.putObject("metadata").put("name", "random");
    metadata.putObject("annotations").put("slotguard.io/job-graph", annotation());
    ObjectNode spec = manifest.putObject("spec").put("flinkVersion", "v1_20");
    settings().forEach(spec.putObject("flinkConfiguration")::put);
    spec.putObject("job").put("jarURI", "local:///job.jar").put("parallelism", parallelism);
    for (String role : List.of("jobManager", "taskManager")) {
      spec.putObject(role).putObject("resource").put("cpu", 1).put("memory", "2g");
    }
    return manifest;
  }

  JobGraph jobGraph() {
    StreamExecutionEnvironment environment =
        new StreamExecutionEnvironment(Configuration.fromMap(settings()));
    environment.setParallelism(parallelism).disableOperatorChaining().setBufferTimeout(-1);
    List<DataStream<Long>> streams = new ArrayList<>();
    for (Vertex vertex : vertices) {
      SingleOutputStreamOperator<Long> stream =
          vertex.inputs().stream()
              .map(input -> exchanged(streams.get(input.from()), input))
              .reduce((left, right) -> left.union(right))
              .map(union -> union.map(number -> number, Types.LONG))
              .orElseGet(() -> source(environment));
      if (vertex.parallelism() > 0) {
        stream.setParallelism(vertex.parallelism());
      }
      streams.add(stream.slotSharingGroup(vertex.group()));
      environment.addOperator(stream.getTransformation());
    }
    return environment.getStreamGraph().getJobGraph();
  }

  /** A streaming source must not end, or it would hand its slot on. */
  private SingleOutputStreamOperator<Long> source(StreamExecutionEnvironment environment) {
    if (isBatch()) {
      return environment.fromSequence(0, 9);
    }
    return environment.fromSource(
        new DataGeneratorSource<>(n -> n, 1_000_000, RateLimiterStrategy.perSecond(5), Types.LONG),
        WatermarkStrategy.noWatermarks(),
        "numbers");
  }

  private static DataStream<Long> exchanged(DataStream<Long> stream, Input input) {
    return new DataStream<>(
        stream.getExecutionEnvironment(),
        new PartitionTransformation<>(
            stream.getTransformation(),
            input.pointwise() ? new RescalePartitioner<>() : new RebalancePartitioner<>(),
            input.blocking() ? StreamExchangeMode.BATCH : StreamExchangeMode.PIPELINED));
  }

  private String annotation() {
    ObjectNode graph = JsonNodeFactory.instance.objectNode();
    ArrayNode declared = graph.putArray("vertices");
    for (Vertex vertex : vertices) {
      String name = "v" + declared.size();
      ObjectNode node = declared.addObject().put("name", name);
      node.put("slotSharingGroup", vertex.group());
      if (vertex.parallelism() > 0) {
        node.put("parallelism", vertex.parallelism());
      }
      for (Input input : vertex.inputs()) {
        node.withArrayProperty("inputs")
            .addObject()
            .put("id", "v" + input.from())
            .put("exchange", input.blocking() ? "blocking" : "pipelined")
            .put("distribution", input.pointwise() ? "pointwise" : "all-to-all");
      }
    }
    return graph.toString();
  }
}
