package io.slotguard.cli;

import static java.util.Objects.requireNonNullElse;

import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.Snapshot;
import io.slotguard.manifest.InputFiles;
import io.slotguard.manifest.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command learns what exists in the cluster. */
final class ClusterOptions {
  @Option(
      names = "--cluster",
      paramLabel = "FILE|DIR",
      description = "What already exists, as `kubectl get -o yaml` prints it. Repeatable.")
  private List<String> clusterFiles = new ArrayList<>();

  @Option(
      names = "--operator-config",
      paramLabel = "FILE|[NAMESPACE/]NAME",
      description =
          "The Flink operator's configuration: a file, or its ConfigMap in a live cluster.")
  private @Nullable String operatorConfig;

  @Option(
      names = "--node-autoscaler",
      description = "Nodes are added on demand, so the node rules only warn.")
  private boolean nodeAutoscaler;

  boolean hasFiles() {
    return !clusterFiles.isEmpty();
  }

  /** Fills the view, and returns the namespace of objects that name none. */
  String load(ClusterView view, InputFiles files, boolean live, @Nullable String namespace) {
    String defaultNamespace = requireNonNullElse(namespace, "default");
    Snapshot snapshot = new Snapshot(view, files, defaultNamespace);
    clusterFiles.forEach(snapshot::load);
    if (operatorConfig != null) {
      snapshot.loadOperatorConfig(operatorConfig);
    }
    if (nodeAutoscaler) {
      view.assumeNodeAutoscaler();
    }
    return defaultNamespace;
  }

  static void printProblems(InputFiles files, PrintWriter err) {
    Stream.concat(files.notes().stream(), files.errors().stream())
        .forEach(problem -> err.println("slotguard: " + Text.printable(problem)));
  }
}
