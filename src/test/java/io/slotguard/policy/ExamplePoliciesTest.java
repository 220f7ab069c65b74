package io.slotguard.policy;

import static io.slotguard.testing.Manifests.deployment;
import static io.slotguard.testing.Manifests.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.testing.Cli;
import io.slotguard.testing.Manifests;
import io.slotguard.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each file of examples/policies on a job that it is meant for. */
class ExamplePoliciesTest {
  private static final Path FOLDER = Path.of("examples/policies");
  private static final String CAPPED = "conf:slotmanager.number-of-slots.max='2'";

  private record Case(String file, String namespaceLabels, JsonNode job, String findings) {}

  static List<Case> cases() {
    return List.of(
        new Case("audit-everything.yaml", "", job("orders", 4, CAPPED), "audit slot-shortfall"),
        new Case("enforce-by-label.yaml", "", job("orders", 4, CAPPED), "audit slot-shortfall"),
        new Case(
            "enforce-by-label.yaml",
            "slotguard.io/mode: warn",
            job("orders", 4, CAPPED),
            "warn slot-shortfall"),
        new Case(
            "enforce-by-label.yaml",
            "slotguard.io/mode: enforce",
            job("orders", 4, CAPPED),
            "deny slot-shortfall"),
        new Case("namespace-budget.yaml", "environment: sandbox", job("orders", 16), ""),
        new Case(
            "namespace-budget.yaml",
            "environment: sandbox",
            job("orders", 18),
            "deny budget-exceeded"),
        new Case("namespace-budget.yaml", "environment: production", job("orders", 18), ""),
        new Case("shared-budget.yaml", "", job("orders", 66), "deny budget-exceeded"),
        new Case("shared-budget.yaml", "", job("backfill", 66), "audit budget-exceeded"),
        new Case("workload-limits.yaml", "", job("orders", 32), ""),
        new Case("workload-limits.yaml", "", job("orders", 3), "warn slots-idle"),
        new Case(
            "workload-limits.yaml",
            "",
            job("orders", 2, "/spec/taskManager/resource/memory=5g"),
            "deny policy-limit"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void doesWhatItsCommentSays(Case example) {
    JsonNode namespace =
        yaml(
            "{apiVersion: v1, kind: Namespace, metadata: {name: fraud, labels: {%s}}}"
                .formatted(example.namespaceLabels()));
    Path input =
        Scratch.write(
            Scratch.folder("policy").resolve("job.yaml"), namespace + "\n---\n" + example.job());

    JsonNode result = Cli.run("check", FOLDER.resolve(example.file()), input, "-o", "json").only();

    assertThat(
            result
                .path("findings")
                .valueStream()
                .map(
                    finding ->
                        finding.path("action").asText() + " " + finding.path("rule").asText())
                .distinct()
                .collect(Collectors.joining(", ")))
        .isEqualTo(example.findings());
  }

  @Test
  void everyExampleHasACase() {
    assertThat(FOLDER.toFile().list()).hasSameElementsAs(cases().stream().map(Case::file).toList());
  }

  private static JsonNode job(String name, int parallelism, String... edits) {
    return Manifests.edit(deployment(name, parallelism, edits), "/metadata/namespace=fraud");
  }
}
