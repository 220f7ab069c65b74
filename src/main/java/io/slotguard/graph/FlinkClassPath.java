package io.slotguard.graph;

import io.slotguard.manifest.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the user's Flink. */
public final class FlinkClassPath {
  private FlinkClassPath() {}

  /** The entries of {@code --classpath} where it is given, else the jars in FLINK_HOME's lib. */
  public static List<String> of(@Nullable String classPath, @Nullable String flinkHome)
      throws IOException {
    if (classPath != null) {
      return given(classPath);
    }
    if (flinkHome == null || flinkHome.isEmpty()) {
      throw new InputException(
          "--jar needs the Flink that the job runs on: set FLINK_HOME, or give --classpath");
    }
    Path lib = Path.of(flinkHome, "lib");
    List<String> jars = Files.isDirectory(lib) ? jarsIn(lib, Integer.MAX_VALUE) : List.of();
    if (jars.isEmpty()) {
      throw new InputException("FLINK_HOME is no Flink installation: there is no jar in " + lib);
    }
    return jars;
  }

  private static List<String> given(String classPath) throws IOException {
    List<String> entries = new ArrayList<>();
    // A class path that a build tool wrote to a file may end in a line break.
    for (String entry : classPath.strip().split(File.pathSeparator, -1)) {
      if (entry.isEmpty()) {
        continue;
      }
      Path path = Path.of(entry.endsWith("*") ? entry.substring(0, entry.length() - 1) : entry);
      if (!Files.exists(path)) {
        throw new InputException("--classpath: there is no " + path);
      }
      if (!entry.endsWith("*")) {
        entries.add(entry);
      }
      if (Files.isDirectory(path)) {
        entries.addAll(jarsIn(path, 1));
      }
    }
    return entries;
  }

  /** In the order of Flink's own scripts: by name, with flink-dist last. */
  private static List<String> jarsIn(Path folder, int depth) throws IOException {
    try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().endsWith(".jar"))
          .sorted(
              Comparator.comparing((Path file) -> file.toFile().getName().startsWith("flink-dist"))
                  .thenComparing(Comparator.naturalOrder()))
          .map(Path::toString)
          .toList();
    }
  }
}
