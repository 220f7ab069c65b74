package io.slotguard.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.slotguard.testing.Command;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.Scratch;
import io.slotguard.testing.Team;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code scripts/demo}, which starts a control plane of its own. */
@Tag("slow")
class DemoIT {
  private final Path temporary = Scratch.folder("demo");
  private final Path usersKubeconfig =
      Scratch.write(Scratch.folder("user").resolve("kubeconfig"), "{ broken");
  private final Command demo =
      Command.of(Path.of("scripts/demo").toAbsolutePath())
          .kubeconfig(usersKubeconfig)
          .environment("KUBERNETES_MASTER", "https://127.0.0.1:0")
          .environment("TMPDIR", temporary)
          .environment("SLOTGUARD_CDS", "off")
          // Names the folder on the server's command line too, where a survivor would show.
          .environment(
              "SLOTGUARD_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Ddemo=" + temporary.getFileName());

  @BeforeAll
  static void requirePrograms() {
    List.of("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl")
        .forEach(ControlPlane::program);
  }

  @Test
  void showsThreeAdmittedAndOneRejectedAndLeavesNothingBehind() {
    String shown = demo.run().orFail();

    assertThat(shown)
        .contains("slot-shortfall: the job needs 10 slots and can get 8", "3 admitted, 1 rejected")
        .containsPattern("three-groups +6 +3 +4 +7Gi +fits")
        .doesNotContain("Warning");
    assertNothingIsLeft();
  }

  @Test
  void cleansUpWhenItIsEndedHalfWay() throws IOException, InterruptedException {
    Process process =
        demo.builder().redirectErrorStream(true).redirectOutput(Redirect.DISCARD).start();
    try {
      Team.soon()
          .atMost(Duration.ofMinutes(2))
          .until(() -> programs().stream().anyMatch(line -> line.contains("--etcd-servers")));
    } finally {
      process.destroy();
    }

    assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
    assertThat(process.exitValue()).isEqualTo(143);
    assertNothingIsLeft();
  }

  private void assertNothingIsLeft() {
    assertThat(programs()).isEmpty();
    assertThat(temporary).isEmptyDirectory();
    assertThat(usersKubeconfig).hasContent("{ broken");
  }

  private List<String> programs() {
    return ProcessHandle.allProcesses()
        .flatMap(process -> process.info().commandLine().stream())
        .filter(line -> line.contains(temporary.getFileName().toString()))
        .toList();
  }
}
