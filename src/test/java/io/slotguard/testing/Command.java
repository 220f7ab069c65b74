package io.slotguard.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program to run. It can reach no cluster but the one that {@link #kubeconfig} names. */
public record Command(List<String> words, Map<String, String> environment, String input) {
  public static final Path NO_CLUSTER =
      Path.of("src/test/resources/no-cluster.kubeconfig").toAbsolutePath();

  private static final Pattern LEADS_ELSEWHERE =
      Pattern.compile("(?i)KUBERNETES_.*|HELM_.*|KUBECTL_.*|(HTTPS?|ALL)_PROXY");

  /** Each word is taken as its {@code toString()}, so paths and numbers will do. */
  public static Command of(Object... words) {
    return new Command(List.of(), Map.of(), "").kubeconfig(NO_CLUSTER).with(words);
  }

  public Command with(Object... more) {
    return new Command(
        Stream.concat(words.stream(), Arrays.stream(more).map(Object::toString)).toList(),
        environment,
        input);
  }

  public Command environment(String name, Object value) {
    Map<String, String> changed = new LinkedHashMap<>(environment);
    changed.put(name, value.toString());
    return new Command(words, changed, input);
  }

  public Command kubeconfig(Path file) {
    return environment("KUBECONFIG", file);
  }

  public Command input(String text) {
    return new Command(words, environment, text);
  }

  public ProcessBuilder builder() {
    ProcessBuilder builder = new ProcessBuilder(words);
    // The script names its own kubeconfig everywhere, and may need a proxy to install programs.
    if (!words.get(0).endsWith("control-plane")) {
      builder.environment().keySet().removeIf(LEADS_ELSEWHERE.asMatchPredicate());
    }
    builder.environment().putAll(environment);
    return builder;
  }

  /** Runs to the end, whatever the exit code. */
  public Result run() {
    try {
      Path in = Files.writeString(Files.createTempFile("slotguard", ".in"), input);
      Path out = Files.createTempFile("slotguard", ".out");
      Path err = Files.createTempFile("slotguard", ".err");
      Process process =
          builder()
              .redirectInput(in.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile())
              .start();
      try {
        assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("%s ends", words).isTrue();
        return new Result(words, process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.destroyForcibly();
        for (Path file : List.of(in, out, err)) {
          Files.delete(file);
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException failure) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(failure);
    }
  }

  public record Result(List<String> words, int exitCode, String out, String err) {
    public boolean succeeded() {
      return exitCode == 0;
    }

    /** Fails the test unless the exit code is 0, and returns the standard output. */
    public String orFail() {
      assertThat(exitCode).as("exit code of %s, which said: %s%s", words, out, err).isZero();
      return out;
    }
  }
}
