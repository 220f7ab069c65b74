package io.slotguard.diagnose;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.slotguard.testing.Command;
import io.slotguard.testing.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnoseIT {
  private static final Path LOG =
      Path.of("src/test/resources/io/slotguard/diagnose/flink-1.9-no-slots.log");
  private static final Command DIAGNOSE = Command.of("bin/slotguard", "diagnose");

  @Test
  void readsALineFarLargerThanItsHeap() throws IOException {
    String pipeline = "{ head -c 100000000 /dev/zero; cat $0; } | bin/slotguard diagnose - -o json";
    Result result =
        Command.of("bash", "-c", pipeline, LOG).environment("SLOTGUARD_JAVA_OPTS", "-Xmx32m").run();

    assertThat(result.exitCode()).as(result.err()).isEqualTo(1);
    JsonNode cause = new ObjectMapper().readTree(result.out()).path("causes").path(0);
    assertThat(cause.path("kind").asText()).isEqualTo("subtasks-not-placed");
    assertThat(cause.path("line").asInt()).isEqualTo(4);
    assertThat(cause.path("subtasks").asInt()).isEqualTo(29);
    assertThat(cause.path("slotsAtLeast").asInt()).isEqualTo(8);
  }

  @Test
  void exitsWithZeroWhenItFindsNoCause() {
    assertThat(DIAGNOSE.input("all is well\n").run().orFail()).contains("stdin: no sign");
  }

  @Test
  void neverTakesALogThatItCannotReadForAHealthyOne(@TempDir Path folder) throws IOException {
    Path wide = Files.writeString(folder.resolve("wide.log"), Files.readString(LOG), UTF_16);
    Path zipped = Files.write(folder.resolve("log.gz"), new byte[] {0x1f, (byte) 0x8b, 8});

    assertThat(DIAGNOSE.with(wide).run().out()).contains("wide.log:4: subtasks-not-placed");
    assertThat(DIAGNOSE.with(zipped).run().err()).contains("log.gz is compressed");
    assertThat(DIAGNOSE.with(folder.resolve("none.log")).run().exitCode()).isEqualTo(2);
  }
}
