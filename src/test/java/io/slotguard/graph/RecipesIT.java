package io.slotguard.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.slotguard.testing.Cli;
import io.slotguard.testing.Command;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recipes of docs/job-graph.md for SQL and PyFlink, on conda-forge's Flink distribution. */
@Tag("slow")
class RecipesIT {
  private static final Path RECIPES = Path.of("src/test/flink/recipes");

  private static Path python;
  private static Path flinkHome;

  @TempDir Path folder;

  @BeforeAll
  static void installFlink() {
    Path bin =
        Path.of(ControlPlane.orSkip(Command.of("scripts/install-flink").run()).strip(), "bin");
    python = bin.resolve("python");
    flinkHome =
        Path.of(Command.of(python, bin.resolve("find_flink_home.py")).run().orFail().strip());
  }

  @Test
  void sql() throws IOException {
    Path manifest = copy("sql.yaml");
    Command graph =
        graph(manifest)
            .with("--jar", runnerJar(), "--path", "/opt/flink/usrlib/sql-scripts=" + RECIPES);

    graph.with("--write").run().orFail();

    // 3 is the manifest's table.exec.resource.default-parallelism, and 6 the sink's own.
    assertThat(Files.readString(manifest)).contains("\"parallelism\": 3", "\"parallelism\": 6");
    assertThat(slotsWanted(manifest)).isEqualTo(6);
    assertThat(graph.with("--check").run().orFail()).contains("up to date");
  }

  @Test
  void pyFlink() throws IOException {
    Path manifest = copy("python.yaml");

    graph(manifest)
        .with("--jar", pyFlinkJar(), "--write")
        .with(
            "--path", "/opt/flink/usrlib=" + RECIPES, "--path", "/usr/local/bin/python3=" + python)
        .run()
        .orFail();

    assertThat(slotsWanted(manifest)).isEqualTo(5);
  }

  @Test
  void pyFlinkSaysWhichFileOfTheImageIsMissing() {
    Command.Result result =
        graph(RECIPES.resolve("python.yaml"))
            .with("--jar", pyFlinkJar(), "--path", "/usr/local/bin/python3=" + python)
            .run();

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err())
        .contains("--path /opt/flink/usrlib/orders.py=LOCAL")
        .doesNotContain("Probe.java");
  }

  private static Path pyFlinkJar() {
    return flinkHome.resolve("opt/flink-python-2.1.0.jar");
  }

  private static Command graph(Path manifest) {
    return Server.PRODUCT
        .with("graph", "--manifest", manifest, "--timeout", 300)
        .environment("FLINK_HOME", flinkHome);
  }

  private static int slotsWanted(Path manifest) {
    return Cli.run("check", manifest, "-o", "json").only().at("/demand/slotsWanted").asInt();
  }

  private Path copy(String file) throws IOException {
    return Files.copy(RECIPES.resolve(file), folder.resolve(file));
  }

  private Path runnerJar() throws IOException {
    Path jar = folder.resolve("sql-runner.jar");
    String flink = String.join(File.pathSeparator, FlinkClassPath.of(null, flinkHome.toString()));
    runTool("javac", "-proc:none", "-cp", flink, "-d", folder, RECIPES.resolve("SqlRunner.java"));
    runTool("jar", "--create", "--file", jar, "-C", folder, "SqlRunner.class");
    return jar;
  }

  private static void runTool(String name, Object... arguments) {
    String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
