package io.slotguard;

import io.slotguard.admission.FuzzedWebhook;
import io.slotguard.diagnose.FuzzedLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives each fuzz target its seeds, among them the inputs that once broke it. */
@SuppressWarnings("StreamResourceLeak") // JUnit closes them.
class FuzzInputsTest {
  private static final Path INPUTS = Path.of("src/test/resources/fuzz");

  @ParameterizedTest
  @MethodSource
  void graph(Path input) throws IOException {
    FuzzedWebhook.Graph.fuzzerTestOneInput(Files.readAllBytes(input));
  }

  static Stream<Path> graph() throws IOException {
    return Files.list(INPUTS.resolve("graph"));
  }

  @ParameterizedTest
  @MethodSource
  void body(Path input) throws IOException {
    FuzzedWebhook.Body.fuzzerTestOneInput(Files.readAllBytes(input));
  }

  static Stream<Path> body() throws IOException {
    return Files.list(INPUTS.resolve("body"));
  }

  @ParameterizedTest
  @MethodSource
  void log(Path input) throws IOException {
    FuzzedLog.fuzzerTestOneInput(Files.readAllBytes(input));
  }

  static Stream<Path> log() throws IOException {
    return Files.list(INPUTS.resolve("log"));
  }
}
