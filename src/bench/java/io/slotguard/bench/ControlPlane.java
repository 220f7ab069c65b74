package io.slotguard.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A real API server, etcd, controller manager and scheduler, on loopback. */
final class ControlPlane implements AutoCloseable {
  private static final Path STATE = Programs.WORK.resolve("control-plane");
  private static final String SCRIPT = "scripts/control-plane";

  private final Path kubeconfig = STATE.resolve("kubeconfig");
  private final String kubectl;

  ControlPlane() throws IOException, InterruptedException {
    kubectl = Programs.run(SCRIPT, "program", "kubectl");
    // Last: were the constructor to fail after it, nothing would stop the programs.
    Programs.run(SCRIPT, "start", STATE);
  }

  Path kubeconfig() {
    return kubeconfig;
  }

  /** The first words of a kubectl command. */
  List<String> kubectl() {
    return List.of(
        kubectl, "--kubeconfig=" + kubeconfig, "--cache-dir=" + STATE.resolve("kubectl-cache"));
  }

  @Override
  public void close() throws IOException {
    Process stop = Programs.command(SCRIPT, "stop", STATE).inheritIO().start().onExit().join();
    if (stop.exitValue() != 0) {
      throw new IllegalStateException("the control plane in " + STATE + " did not stop");
    }
  }
}
