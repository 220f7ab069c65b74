package io.slotguard.bench;

import static io.slotguard.bench.Figures.median;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * {@code kubectl apply} on a real control plane, in a namespace with the webhooks and one without.
 */
final class ApplySection {
  private final List<String> kubectl;

  private record Round(double guarded, double plain) {}

  private ApplySection(List<String> kubectl) {
    this.kubectl = kubectl;
  }

  static void run() throws IOException, InterruptedException {
    try (ControlPlane plane = new ControlPlane();
        Server server = Server.slotguard("applied", plane.kubeconfig())) {
      new ApplySection(plane.kubectl()).measure(server);
    }
  }

  private void measure(Server server) throws IOException, InterruptedException {
    for (String namespace : List.of("guarded", "plain")) {
      Programs.run(kubectl, "create", "namespace", namespace);
      Programs.run(
          kubectl, "create", "quota", "compute", "--hard=requests.cpu=100k", "-n", namespace);
    }
    apply(webhook("Mutating", server.url().replace("validate", "mutate")));
    apply(webhook("Validating", server.url()));
    List<Round> rounds = new ArrayList<>();
    int warmUp = 4 * Bench.SECONDS;
    int last = 3 * warmUp;
    for (int i = 0; i <= last; i++) {
      rounds.add(
          new Round(
              apply(Job.fitting(i, "guarded").manifest()),
              apply(Job.fitting(i, "plain").manifest())));
    }
    String name = Job.fitting(last, "guarded").name();
    String stored =
        Programs.run(kubectl, "get", "flinkdeployment", name, "-n", "guarded", "-oyaml");
    String ledger = Programs.run(kubectl, "get", "configmaps", "-n", "default", "-oyaml");
    if (!stored.contains("slotguard.io/verdict") || !ledger.contains(name)) {
      throw new IllegalStateException("the last apply was not annotated and reserved");
    }
    List<Round> warm = rounds.subList(warmUp, rounds.size());
    double plain = median(warm, Round::plain);
    Figures.atMost(
        "time added / apply with no webhook", median(warm, Round::guarded) - plain, plain, "ms", 1);
  }

  private double apply(String manifest) throws IOException, InterruptedException {
    Path file = Files.writeString(Programs.WORK.resolve("applied.yaml"), manifest);
    return Programs.milliseconds(kubectl, "apply", "--filename", file);
  }

  private static String webhook(String kind, String url) throws IOException {
    return """
        apiVersion: admissionregistration.k8s.io/v1
        kind: %sWebhookConfiguration
        metadata: {name: slotguard}
        webhooks:
          - name: bench.slotguard.io
            admissionReviewVersions: [v1]
            sideEffects: NoneOnDryRun
            clientConfig: {url: "%s", caBundle: "%s"}
            namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: guarded}}
            rules:
              - {apiGroups: [flink.apache.org], apiVersions: ["*"], operations: [CREATE], resources: ["*"]}
        """
        .formatted(
            kind, url, Base64.getEncoder().encodeToString(Files.readAllBytes(Certificate.FILE)));
  }
}
