package io.slotguard.graph;

import io.slotguard.graph.ProbeResult.Task;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gets a job's graph from its jar, by running its main at two default parallelisms. */
public final class JarSource {
  /** One default is small and one large, so that a bound such as min(default, 8) shows. */
  private static final int SMALL_DEFAULT = 2;

  /** Below the max parallelism of 128 that Flink derives. */
  private static final int LARGE_DEFAULT = 97;

  private final JobJar job;
  private final Duration timeLimit;
  private final Consumer<String> notes;

  public JarSource(JobJar job, Duration timeLimit, Consumer<String> notes) {
    this.job = job;
    this.timeLimit = timeLimit;
    this.notes = notes;
  }

  /** {@code submitted} is the parallelism that the job will be given, where the user has said. */
  public ExtractedGraph read(@Nullable Integer submitted) throws IOException, InterruptedException {
    if (!Files.isRegularFile(job.file())) {
      throw new InputException(job.file() + ": no such file");
    }
    notes.accept(
        "running the main of %s twice, on this machine, up to its first execute(); no job is submitted"
            .formatted(job.file()));
    int firstDefault = Objects.requireNonNullElse(submitted, SMALL_DEFAULT);
    ProbeResult first;
    try {
      first = ProbeJvm.run(job, firstDefault, timeLimit);
    } catch (ProbeJvm.Failure failure) {
      failure.lastOutput().forEach(line -> notes.accept("the job printed: " + line));
      throw new InputException(
          "%s gave no job graph at default parallelism %d: %s"
              .formatted(job.file(), firstDefault, failure.getMessage()));
    }
    notes.accept("built with Flink " + Text.echo(first.flinkVersion()));
    if (first.tasks().stream().anyMatch(Task::sizesItsSlots)) {
      notes.accept(
          "the job gives a slot sharing group its own CPU and memory, which the graph cannot"
              + " declare: the slots are right, but the number of TaskManagers may differ");
    }
    return submitted == null ? general(first) : atSubmitted(first);
  }

  private ExtractedGraph general(ProbeResult first) throws IOException, InterruptedException {
    int secondDefault = unusedParallelism(first);
    String dependence;
    try {
      ProbeComparison runs =
          new ProbeComparison(first, ProbeJvm.run(job, secondDefault, timeLimit));
      if (runs.dependence().isEmpty()) {
        return runs.general();
      }
      dependence = runs.dependence().orElseThrow();
    } catch (ProbeJvm.Failure failure) {
      dependence =
          "the job fails at default parallelism %d (%s)"
              .formatted(secondDefault, failure.getMessage());
    }
    throw new InputException(
        "%s: %s, so no one graph describes it: give --parallelism with the manifest's value"
            .formatted(job.file(), dependence));
  }

  /** The second run only shows which vertices inherit, so the graph can do without it. */
  private ExtractedGraph atSubmitted(ProbeResult first) throws IOException, InterruptedException {
    notes.accept(
        "this graph is sure for parallelism %d only".formatted(first.defaultParallelism()));
    try {
      ProbeResult second = ProbeJvm.run(job, unusedParallelism(first), timeLimit);
      return new ProbeComparison(first, second).atFirstDefault();
    } catch (ProbeJvm.Failure failure) {
      notes.accept("the job fails at another default, so every parallelism is written as fixed");
      return ProbeComparison.asBuilt(first);
    }
  }

  private static int unusedParallelism(ProbeResult run) {
    int candidate = run.defaultParallelism() >= LARGE_DEFAULT ? SMALL_DEFAULT : LARGE_DEFAULT;
    while (isUsed(candidate, run)) {
      candidate++;
    }
    return candidate;
  }

  private static boolean isUsed(int parallelism, ProbeResult run) {
    return parallelism == run.defaultParallelism()
        || run.operators().keySet().stream().anyMatch(it -> run.parallelismOf(it) == parallelism);
  }
}
