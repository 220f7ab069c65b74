package io.slotguard.input.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.slotguard.manifest.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs one of the user's own programs: with no shell, no cluster, no plugin and a time limit. */
record Tool(List<String> command, Path folder) {
  private static final long SECONDS = 60;
  private static final long MOST_BYTES = 256L << 20;
  private static final Map<String, String> ISOLATION =
      Map.of(
          "KUBECONFIG",
          "/dev/null",
          "HELM_PLUGINS",
          "/nonexistent",
          "HELM_NO_PLUGINS",
          "1",
          "GIT_ALLOW_PROTOCOL",
          "none",
          "GIT_NO_LAZY_FETCH",
          "1");

  /** {@code errors} is free text, which may quote a secret. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Result(boolean succeeded, byte[] output, String errors) {}

  static boolean isInstalled(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .anyMatch(folder -> new File(folder, program).canExecute());
  }

  Result run(byte[] input) {
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Path output = scratch.path().resolve("out");
      Path errors = scratch.path().resolve("errors");
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectInput(Files.write(scratch.path().resolve("in"), input).toFile())
              .redirectOutput(output.toFile())
              .redirectError(errors.toFile());
      builder.environment().putAll(ISOLATION);
      Process process = builder.start();
      if (!process.waitFor(SECONDS, TimeUnit.SECONDS)
          || Files.size(output) + Files.size(errors) > MOST_BYTES) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        throw new InputException(
            "%s is past its limit of %d s or %d MiB"
                .formatted(command.get(0), SECONDS, MOST_BYTES >> 20));
      }
      return new Result(
          process.exitValue() == 0,
          Files.readAllBytes(output),
          new String(Files.readAllBytes(errors), UTF_8));
    } catch (IOException | InterruptedException failure) {
      throw new InputException(
          "cannot run " + command.get(0) + ": " + InputException.describe(failure));
    }
  }

  /** As a person would type it. */
  static String typed(Stream<?> words) {
    return words
        .map(word -> word instanceof Path path ? TreeFiles.shown(path) : word.toString())
        .map(word -> word.matches("[\\w./=-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" ", "`", "`"));
  }
}
