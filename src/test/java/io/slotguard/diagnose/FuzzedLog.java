package io.slotguard.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.slotguard.manifest.Documents;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;

/** A fuzz target: any log gets a report, and none of its text can steer a terminal. */
public final class FuzzedLog {
  private FuzzedLog() {}

  public static void fuzzerTestOneInput(byte[] log) throws IOException {
    Diagnosis diagnosis = Diagnosis.of(new StringReader(new String(log, UTF_8)));
    StringWriter text = new StringWriter();
    DiagnosisReport.text(diagnosis, "log", new PrintWriter(text));
    assertThat(text.toString().chars().filter(each -> each != '\n' && Character.isISOControl(each)))
        .isEmpty();
    StringWriter json = new StringWriter();
    DiagnosisReport.json(diagnosis, new PrintWriter(json));
    assertThat(Documents.parseJson(json.toString().getBytes(UTF_8)).isObject()).isTrue();
  }
}
