package io.slotguard.kube.crd;

import static org.assertj.core.api.Assertions.assertThat;

import io.slotguard.testing.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CrdTest {
  private static final Path FILE =
      Path.of("helm/slotguard/crds/flinkcapacitypolicies.slotguard.io.yaml");

  @Test
  void theCommittedFileIsWhatTheTypesGenerate() {
    String generated = CrdText.generate();
    if (Boolean.getBoolean("crd.write")) {
      Scratch.write(FILE, generated);
    }
    assertThat(Scratch.read(FILE).lines())
        .as("%s; renew it with `%s`", FILE, CrdText.COMMAND)
        .containsExactlyElementsOf(generated.lines().toList());
  }
}
