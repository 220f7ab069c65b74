package io.slotguard.graph;

import static java.util.stream.Collectors.toSet;

import io.slotguard.graph.ExtractedGraph.Exchange;
import io.slotguard.graph.ExtractedGraph.Input;
import io.slotguard.graph.ExtractedGraph.Vertex;
import io.slotguard.graph.ProbeResult.Edge;
import io.slotguard.graph.ProbeResult.Operator;
import io.slotguard.graph.ProbeResult.Task;
import io.slotguard.manifest.Text;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Tells parallelism fixed in code from parallelism inherited, by what differs between two runs at
 * different defaults. Flink's own flag cannot: it calls {@code
 * setParallelism(env.getParallelism())} fixed, and an operator under {@code env.setParallelism}
 * inherited.
 *
 * @param first the run at the user's default, or at a small one
 * @param second the run at a default that no operator had, where no chain mixes the two sorts
 */
record ProbeComparison(ProbeResult first, ProbeResult second) {

  /** How the job depends on its default parallelism in a way that no annotation can declare. */
  Optional<String> dependence() {
    if (!sameOperators()) {
      return Optional.of("the job builds other operators at another default parallelism");
    }
    return new TreeSet<>(first.operators().keySet())
        .stream()
            .filter(this::isComputed)
            .findFirst()
            .map(
                operator ->
                    "the job computes the parallelism of %s from its default parallelism"
                        .formatted(Text.quoted(first.operator(operator).name())));
  }

  /** The graph for every default parallelism. There must be no {@link #dependence}. */
  ExtractedGraph general() {
    Set<Integer> inheriting = inheriting();
    // Operators made before env.setParallelism keep the default, which a declared one would hide.
    boolean environmentFixed =
        first.environmentParallelism() == second.environmentParallelism() && inheriting.isEmpty();
    return graph(second, inheriting, environmentFixed ? second.environmentParallelism() : null);
  }

  /** The graph at the first run's default parallelism. */
  ExtractedGraph atFirstDefault() {
    return graph(first, sameOperators() ? inheriting() : Set.of(), null);
  }

  /** The graph of one run, with every parallelism written out. */
  static ExtractedGraph asBuilt(ProbeResult run) {
    return graph(run, Set.of(), null);
  }

  private boolean sameOperators() {
    return first.operators().keySet().equals(second.operators().keySet());
  }

  private boolean isComputed(int operator) {
    boolean fixed = first.parallelismOf(operator) == second.parallelismOf(operator);
    Operator before = first.operator(operator);
    Operator after = second.operator(operator);
    return !(fixed || inherits(operator))
        || before.maxParallelism() != after.maxParallelism()
        || !before.slotSharingGroup().equals(after.slotSharingGroup());
  }

  private boolean inherits(int operator) {
    return first.parallelismOf(operator) == first.defaultParallelism()
        && second.parallelismOf(operator) == second.defaultParallelism();
  }

  private Set<Integer> inheriting() {
    return first.operators().keySet().stream().filter(this::inherits).collect(toSet());
  }

  private static ExtractedGraph graph(
      ProbeResult run, Set<Integer> inheriting, @Nullable Integer environment) {
    List<Vertex> vertices =
        run.tasks().stream().map(task -> vertex(run, task, inheriting, environment)).toList();
    return new ExtractedGraph(environment, run.batch(), vertices);
  }

  private static Vertex vertex(
      ProbeResult run, Task task, Set<Integer> inheriting, @Nullable Integer environment) {
    Operator head = run.operator(task.headOperator());
    int parallelism = run.parallelismOf(task);
    boolean fromDefault =
        inheriting.contains(task.headOperator()) && parallelism == run.defaultParallelism();
    boolean fromEnvironment =
        environment != null && parallelism == environment && !task.parallelismSet();
    return new Vertex(
        task.id(),
        task.name(),
        fromDefault || fromEnvironment ? null : parallelism,
        task.maxParallelism() > 0 ? task.maxParallelism() : null,
        head.slotSharingGroup(),
        task.edges().stream().map(ProbeComparison::input).toList());
  }

  private static Input input(Edge edge) {
    Exchange exchange =
        Objects.requireNonNull(
            Exchange.ofPartitionType(edge.partitionType()), edge.partitionType());
    return new Input(edge.producer(), exchange, edge.pointwise());
  }
}
