package io.slotguard.graph;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job, and how to run its main.
 *
 * @param mainClass null for the one in the jar's manifest
 * @param settings Flink configuration, each as key=value
 */
public record JobJar(
    Path file,
    @Nullable String mainClass,
    List<String> arguments,
    List<String> settings,
    List<String> flinkClassPath) {

  public JobJar {
    arguments = List.copyOf(arguments);
    settings = List.copyOf(settings);
    flinkClassPath = List.copyOf(flinkClassPath);
  }
}
