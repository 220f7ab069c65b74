package io.slotguard.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.testing.Command;
import io.slotguard.testing.Command.Result;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.Kubectl;
import io.slotguard.testing.Scratch;
import io.slotguard.testing.Server;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the chart renders. */
class ChartIT {
  private static final String EVERYTHING =
      Scratch.read(Path.of("src/test/resources/install/every-option.yaml"));

  @Test
  void deployIsTheChartWithItsDefaults() {
    ControlPlane.program("helm");
    assertThat(Scratch.read(Path.of("deploy/slotguard.yaml")))
        .as("run scripts/render-deploy >deploy/slotguard.yaml")
        .isEqualTo(Command.of("scripts/render-deploy").run().orFail());
  }

  @Test
  void rendersTheSameBytesEveryTime() {
    for (String values : List.of("", EVERYTHING)) {
      Command template = Chart.template(values);
      assertThat(template.run().orFail()).isEqualTo(template.run().orFail());
    }
    Chart.helm().with("lint", "--strict", "--kube-version", "1.34.0", Chart.FOLDER).run().orFail();
  }

  @Test
  void everyOptionRendersWhatTheApiServerAccepts() {
    ControlPlane controlPlane = ControlPlane.shared();
    String namespace = controlPlane.newNamespace("guard");
    List<JsonNode> documents =
        Chart.documents(Chart.template(EVERYTHING).with("--namespace", namespace).run().orFail());
    List<String> builtIn =
        documents.stream()
            .filter(each -> !each.path("apiVersion").asText().matches("(cert-manager|monit).*"))
            .map(JsonNode::toString)
            .toList();
    assertThat(
            controlPlane.kubectl().apply(String.join("\n", builtIn), "--dry-run=server").orFail())
        .contains("networkpolicy", "flinkcapacitypolicy", "slotguard-dashboard")
        .doesNotContain("secret/");

    assertThat(Chart.first("ValidatingWebhookConfiguration", documents).at("/metadata/annotations"))
        .hasToString(
            "{\"cert-manager.io/inject-ca-from\":\"" + namespace + "/slotguard-serving\"}");
    assertThat(Chart.first("PrometheusRule", documents).at("/spec/groups/0/rules")).hasSize(5);
    assertThat(Chart.first("Deployment", documents).at("/spec/template/spec").toString())
        .contains("--node-autoscaler", "--operator-config=default/operator", "\"secretName\"")
        .contains("priorityClassName", "imagePullSecrets", "nodeSelector", "tolerations");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          replica: 3                                 | replica
          mode: strict                               | mode
          staleAfter: 60                             | staleAfter
          webhook: {failurePolicy: fail}             | failurePolicy
          tls: {clientCa: ca.crt}                    | clientCa
          tls: {source: secret, secretName: serving} | needs tls.caBundle
          """)
  void refusesBadValues(String values, String message) {
    Result result = Chart.template(values).run();
    assertThat(result.succeeded()).isFalse();
    assertThat(result.err()).contains(message);
  }

  @Test
  void probesAreThoseThatQuarkusDerivesFromTheApplication() {
    String path = "/spec/template/spec/containers/0";
    Path generated = ReleaseIT.built("kubernetes/kubernetes.yml");
    JsonNode expected =
        Chart.first("Deployment", Chart.documents(Scratch.read(generated))).at(path);
    JsonNode chart =
        Chart.first("Deployment", Chart.documents(Chart.template("").run().orFail())).at(path);

    for (String probe : List.of("/startupProbe", "/livenessProbe", "/readinessProbe")) {
      assertThat(chart.at(probe + "/httpGet/path")).isEqualTo(expected.at(probe + "/httpGet/path"));
      assertThat(chart.at(probe + "/httpGet/port")).isEqualTo(chart.at("/ports/1/name"));
      assertThat(chart.at("/ports/1/containerPort"))
          .isEqualTo(expected.at(probe + "/httpGet/port"));
    }
  }

  @Test
  void hasTheProductsVersion() {
    JsonNode chart = Chart.documents(Scratch.read(Chart.FOLDER.resolve("Chart.yaml"))).get(0);
    assertThat(Server.PRODUCT.with("--version").run().orFail().strip())
        .endsWith(chart.path("version").asText())
        .endsWith(chart.path("appVersion").asText());
  }

  @Test
  void everyValueIsDocumented() {
    JsonNode values = Chart.documents(Scratch.read(Chart.FOLDER.resolve("values.yaml"))).get(0);
    assertThat(Scratch.read(Path.of("docs/chart-values.md"))).contains(names("", values));
  }

  @Test
  void promtoolAcceptsTheAlertsAndTheDashboardsQueries() {
    Command promtool = Command.of("scripts/promtool");
    Result checked = promtool.with("check", "rules", Chart.FOLDER + "/files/alerts.yaml").run();
    if (checked.exitCode() == 3) {
      ControlPlane.unavailable(checked.err().strip());
    }
    checked.orFail();
    promtool.with("test", "rules", "src/test/resources/install/alerts-test.yaml").run().orFail();

    StringBuilder rules = new StringBuilder("groups:\n- name: dashboard\n  rules:\n");
    JsonNode dashboard = Kubectl.json(Scratch.read(Chart.FOLDER.resolve("files/dashboard.json")));
    for (JsonNode query : dashboard.findValues("expr")) {
      rules.append("  - {record: q").append(rules.length()).append(", expr: ");
      rules.append(query.toString().replace("$__rate_interval", "5m")).append("}\n");
    }
    Path file = Scratch.write(Scratch.folder("dashboard").resolve("rules.yaml"), rules.toString());
    promtool.with("check", "rules", file).run().orFail();
  }

  private static List<String> names(String prefix, JsonNode values) {
    Set<String> passedOnWhole = Set.of("resources", "podSecurityContext", "labels");
    List<String> names = new ArrayList<>();
    for (Map.Entry<String, JsonNode> value : values.properties()) {
      if (value.getValue().properties().isEmpty() || passedOnWhole.contains(value.getKey())) {
        names.add("`" + prefix + value.getKey() + "`");
      } else {
        names.addAll(names(prefix + value.getKey() + ".", value.getValue()));
      }
    }
    return names;
  }
}
