package io.slotguard.demand.job;

import io.slotguard.demand.config.BoundedCache;
import io.slotguard.demand.config.Setting;
import io.slotguard.demand.job.JobGraph.Edge;
import io.slotguard.demand.job.JobGraph.Exchange;
import io.slotguard.demand.job.JobGraph.Vertex;
import io.slotguard.manifest.Document;
import io.slotguard.manifest.Documents;
import io.slotguard.manifest.FieldException;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.SyntaxException;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the job-graph annotation. Tenants write it, so every step is linear in its length. */
public final class JobGraphReader {
  /** All that Kubernetes allows an object's annotations. */
  static final int LONGEST_TEXT = 256 << 10;

  static final int MOST_VERTICES = 10_000;

  private static final int MOST_GROUPS = 256;
  private static final int MOST_EXTERNAL_RESOURCES = 16;
  private static final int AMBIGUOUS = -1;
  private static final List<String> GRAPH_KEYS = List.of("parallelism", "groups", "vertices");
  private static final List<String> GROUP_KEYS =
      List.of("name", "cpu", "taskHeap", "taskOffHeap", "managed", "external");
  private static final List<String> VERTEX_KEYS =
      List.of("name", "id", "parallelism", "maxParallelism", "slotSharingGroup", "inputs");
  private static final List<String> INPUT_KEYS = List.of("id", "exchange", "distribution");
  private static final BoundedCache<String, JobGraph> PARSED = new BoundedCache<>(64 << 10);

  private JobGraphReader() {}

  /** The graph that an annotation declares, or null when it is absent. */
  public static @Nullable JobGraph read(Value annotation) {
    if (!annotation.isPresent()) {
      return null;
    }
    if (!annotation.node().isTextual()) {
      throw annotation.problem("must be a string; put | after the key, and the graph beneath it");
    }
    String text = annotation.text();
    if (text.length() > LONGEST_TEXT) {
      throw annotation.problem("is past the limit of " + (LONGEST_TEXT >> 10) + " KiB");
    }
    String problem;
    try {
      return PARSED.get(text, 200L + text.length(), JobGraphReader::parse);
    } catch (SyntaxException broken) {
      problem = "line " + broken.line() + ": " + broken.getMessage();
    } catch (FieldException wrong) {
      problem = (wrong.field().parent() == null ? "it " : "") + wrong.getMessage();
    }
    throw annotation.problem("is no usable job graph: " + problem);
  }

  private static JobGraph parse(String text) {
    Document parsed = Documents.parseEmbedded(text);
    if (!parsed.duplicateKeys().isEmpty()) {
      throw new FieldException(parsed.duplicateKeys().get(0), "is given twice");
    }
    Value graph = Value.root(parsed.json());
    graph.allowOnly(GRAPH_KEYS);
    Integer parallelism = positive(graph.get("parallelism"));
    Value list = graph.get("vertices");
    List<Value> items = list.items();
    if (items.isEmpty() && (list.isPresent() || parallelism == null)) {
      throw list.problem("must list at least one vertex");
    }
    requireAtMost(MOST_VERTICES, items.size(), "vertices", list);
    List<Vertex> vertices = new ArrayList<>();
    Map<String, Integer> byId = new HashMap<>();
    Map<String, Integer> byName = new HashMap<>();
    for (Value item : items) {
      Vertex vertex = vertex(item);
      if (vertex.id() != null && byId.put(vertex.id(), vertices.size()) != null) {
        throw item.get("id").problem("repeats the id " + Text.quoted(vertex.id()));
      }
      byName.merge(vertex.name(), vertices.size(), (first, second) -> AMBIGUOUS);
      vertices.add(vertex);
    }
    byName.putAll(byId);
    List<Edge> edges = new ArrayList<>();
    for (int to = 0; to < items.size(); to++) {
      for (Value input : items.get(to).get("inputs").items()) {
        edges.add(edge(input, to, byName));
      }
    }
    int[] cycleOf = Cycles.label(vertices.size(), edges, List.of());
    for (Edge edge : edges) {
      if (cycleOf[edge.from()] == cycleOf[edge.to()]) {
        String name = Text.quoted(vertices.get(edge.to()).name());
        throw items.get(edge.to()).get("inputs").problem("puts " + name + " on a cycle");
      }
    }
    return new JobGraph(
        parallelism, List.copyOf(vertices), List.copyOf(edges), groups(graph.get("groups")));
  }

  private static Map<String, SlotShape> groups(Value list) {
    Map<String, SlotShape> sized = new LinkedHashMap<>();
    Set<String> names = new HashSet<>();
    for (Value group : list.items()) {
      group.allowOnly(GROUP_KEYS);
      String name = group.get("name").requiredText();
      if (!names.add(name)) {
        throw group.get("name").problem("repeats the group " + Text.quoted(name));
      }
      // A group with only a name is an ordinary one.
      if (group.entries().size() > 1) {
        sized.put(name, shape(group));
      }
    }
    requireAtMost(MOST_GROUPS, sized.size(), "sized groups", list);
    Set<String> external = new HashSet<>();
    sized.values().forEach(shape -> external.addAll(shape.external().keySet()));
    requireAtMost(MOST_EXTERNAL_RESOURCES, external.size(), "external resources", list);
    return Collections.unmodifiableMap(sized);
  }

  private static void requireAtMost(int most, int count, String things, Value list) {
    if (count > most) {
      throw list.problem("is past the limit of " + most + " " + things);
    }
  }

  private static SlotShape shape(Value group) {
    Map<String, BigDecimal> external = new HashMap<>();
    group.get("external").entries().forEach(entry -> external.put(entry.key(), amount(entry)));
    Value cpu = group.get("cpu");
    Value heap = group.get("taskHeap");
    for (Value required : List.of(cpu, heap)) {
      if (!required.isPresent()) {
        throw required.problem("is required: Flink sizes a group only with both cpu and taskHeap");
      }
    }
    if (amount(cpu).signum() == 0 || bytes(heap) == 0) {
      throw (bytes(heap) == 0 ? heap : cpu).mustBe("more than 0");
    }
    long offHeap = bytes(group.get("taskOffHeap"));
    return new SlotShape(
        amount(cpu), bytes(heap), offHeap, bytes(group.get("managed")), 0, external);
  }

  private static BigDecimal amount(Value value) {
    BigDecimal amount = Quantities.parse(value.text());
    if (amount == null || amount.signum() < 0) {
      throw value.mustBe("an amount such as 0.5 or 2");
    }
    return amount.setScale(SlotShape.DECIMALS, RoundingMode.DOWN);
  }

  private static long bytes(Value size) {
    return size.isPresent() ? setting(size).asBytes() : 0;
  }

  private static Vertex vertex(Value item) {
    item.allowOnly(VERTEX_KEYS);
    Value id = item.get("id");
    Value group = item.get("slotSharingGroup");
    return new Vertex(
        item.get("name").requiredText(),
        id.isPresent() ? id.text() : null,
        positive(item.get("parallelism")),
        positive(item.get("maxParallelism")),
        group.isPresent() ? group.text() : JobGraph.DEFAULT_GROUP);
  }

  private static Edge edge(Value input, int to, Map<String, Integer> positions) {
    if (input.node().isValueNode()) {
      return new Edge(position(input, positions), to, null, false);
    }
    input.allowOnly(INPUT_KEYS);
    String exchange = choice(input.get("exchange"), "pipelined", "blocking", "hybrid");
    return new Edge(
        position(input.get("id"), positions),
        to,
        exchange.isEmpty() ? null : Exchange.valueOf(exchange.toUpperCase(Locale.ROOT)),
        choice(input.get("distribution"), "pointwise", "all-to-all").equals("pointwise"));
  }

  private static int position(Value reference, Map<String, Integer> positions) {
    Integer position = positions.get(reference.requiredText());
    String name = Text.quoted(reference.text());
    if (position == null) {
      throw reference.problem("names an unknown input, " + name);
    }
    if (position == AMBIGUOUS) {
      throw reference.problem(
          "names " + name + ", which several vertices are called; give them ids");
    }
    return position;
  }

  private static String choice(Value value, String... choices) {
    Setting named = Setting.inManifest(value.key(), value.text().replace('_', '-'), value.field());
    return value.isPresent() ? named.asOneOf(choices) : "";
  }

  private static @Nullable Integer positive(Value value) {
    return value.isPresent() ? setting(value).asIntFrom(1) : null;
  }

  /** Numbers and sizes are written as in Flink's configuration. */
  private static Setting setting(Value value) {
    return Setting.inManifest(value.key(), value.text().strip(), value.field());
  }
}
