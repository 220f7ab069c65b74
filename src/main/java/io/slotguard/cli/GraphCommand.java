package io.slotguard.cli;

import io.slotguard.graph.ExtractedGraph;
import io.slotguard.graph.FlinkClassPath;
import io.slotguard.graph.GraphAnnotation;
import io.slotguard.graph.JarSource;
import io.slotguard.graph.JobJar;
import io.slotguard.graph.RestSource;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "graph",
    sortOptions = false,
    customSynopsis = {
      "slotguard graph --jar FILE [--class NAME] [OPTION]... [-- ARGS]",
      "       slotguard graph --rest URL|FILE"
    },
    description = {
      "Print the value for a job's slotguard.io/job-graph annotation.",
      "--jar runs the job's main on this machine, so use it only on code you trust."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  FLINK_HOME=/opt/flink slotguard graph --jar orders.jar -- --topic orders",
      "  slotguard graph --jar report.jar --class com.example.Report \\",
      "      --classpath '/opt/flink/lib/*' -D execution.runtime-mode=BATCH",
      "  slotguard graph --rest http://localhost:8081",
      "  kubectl annotate --local -f job.yaml -o yaml --overwrite \\",
      "      slotguard.io/job-graph=\"$(slotguard graph --jar orders.jar)\""
    })
final class GraphCommand implements Callable<Integer> {
  private static final int MOST_PARALLELISM = 32_768;

  @Spec private CommandSpec spec;

  @Option(names = "--jar", paramLabel = "FILE", description = "The job's jar.")
  private @Nullable Path jar;

  @Option(
      names = "--class",
      paramLabel = "NAME",
      description = "Its main class, if not the one in the jar's manifest.")
  private @Nullable String mainClass;

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      description = "The jars or folders of Flink 1.20 or 2.x. By default, FLINK_HOME's lib.")
  private @Nullable String classPath;

  @Option(
      names = "-D",
      paramLabel = "KEY=VALUE",
      description = "Flink configuration that shapes the graph, such as the runtime mode.")
  private List<String> settings = new ArrayList<>();

  @Option(
      names = {"-p", "--parallelism"},
      paramLabel = "N",
      description = "The manifest's parallelism, for a job that computes with it.")
  private @Nullable Integer parallelism;

  @Option(
      names = "--rest",
      paramLabel = "URL|FILE",
      description = "A running job's address, or its saved reply to GET /jobs/ID (- for stdin).")
  private @Nullable String rest;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The time limit for each run of main, or each request. By default, 60.")
  private int timeoutSeconds = 60;

  @Parameters(paramLabel = "ARGS", description = "Arguments for the job's main, after --.")
  private List<String> jobArguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (timeoutSeconds < 1) {
      throw new InputException("--timeout must be at least 1 second");
    }
    Duration timeLimit = Duration.ofSeconds(timeoutSeconds);
    ExtractedGraph graph;
    if (jar != null && rest == null) {
      graph = fromJar(jar, timeLimit);
    } else if (rest != null && jar == null) {
      graph = fromRest(rest, timeLimit);
    } else {
      throw new InputException("graph takes either --jar FILE or --rest URL|FILE");
    }
    spec.commandLine().getOut().println(GraphAnnotation.write(graph, this::note));
    return Main.EXIT_OK;
  }

  private ExtractedGraph fromJar(Path file, Duration timeLimit)
      throws IOException, InterruptedException {
    if (parallelism != null && (parallelism < 1 || parallelism > MOST_PARALLELISM)) {
      throw new InputException("--parallelism must be from 1 to " + MOST_PARALLELISM);
    }
    for (String setting : settings) {
      if (setting.indexOf('=') < 1) {
        throw new InputException("-D takes KEY=VALUE, not " + Text.quoted(setting));
      }
      if (setting.startsWith("parallelism.default=")) {
        throw new InputException("give the default parallelism with --parallelism, not -D");
      }
    }
    List<String> flink = FlinkClassPath.of(classPath, System.getenv("FLINK_HOME"));
    JobJar job = new JobJar(file, mainClass, jobArguments, settings, flink);
    return new JarSource(job, timeLimit, this::note).read(parallelism);
  }

  private ExtractedGraph fromRest(String location, Duration timeLimit)
      throws IOException, InterruptedException {
    if (mainClass != null
        || classPath != null
        || parallelism != null
        || !settings.isEmpty()
        || !jobArguments.isEmpty()) {
      throw new InputException(
          "--class, --classpath, --parallelism, -D and a job's arguments go with --jar, not --rest");
    }
    return RestSource.read(location, timeLimit, this::note);
  }

  private void note(String note) {
    spec.commandLine().getErr().println("note: " + Text.printable(note));
  }
}
