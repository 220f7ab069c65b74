package io.slotguard.pipeline;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.slotguard.testing.Cli;
import io.slotguard.testing.Command;
import io.slotguard.testing.ControlPlane;
import io.slotguard.testing.OneCoreJobs;
import io.slotguard.testing.Scratch;
import io.slotguard.testing.Server;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A repository with one chart under three Applications, and a base with two overlays, through real
 * git, helm and kustomize.
 */
class RepositoryIT {
  private static final String JOB =
      """
      apiVersion: flink.apache.org/v1beta1
      kind: FlinkDeployment
      metadata:
        name: %s
      spec:
        image: job:1
        flinkVersion: v1_20
        flinkConfiguration:
          taskmanager.numberOfTaskSlots: "1"
        jobManager:
          resource: {cpu: 1, memory: 2g}
        taskManager:
          resource: {cpu: 1, memory: 2g}
        job:
          jarURI: local:///job.jar
          parallelism: %s
      """;
  private static final String APPLICATION =
      """
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: %s}
      spec:
        destination: {name: %s, namespace: %s}
        source:
          repoURL: https://example.com/jobs.git
          path: charts/job
          helm:
            %s
      """;
  private static final String PATCH =
      "apiVersion: flink.apache.org/v1beta1\nkind: FlinkDeployment\nmetadata: {name: score}\nspec:\n  job:\n    parallelism: 3 # of today\n";

  @TempDir Path folder;
  private Path repository;
  private Path quotas;

  @BeforeEach
  void commit() {
    repository = folder.resolve("jobs");
    write("charts/job/Chart.yaml", "apiVersion: v2\nname: job\nversion: 1.0.0\n");
    write("charts/job/values.yaml", "parallelism: 1\n");
    write(
        "charts/job/templates/job.yaml",
        JOB.formatted("{{ .Release.Name }}", "{{ .Values.parallelism }}"));
    write("charts/cache/Chart.yaml", "apiVersion: v2\nname: cache\nversion: 1.0.0\n");
    write("charts/cache/templates/a.yaml", "{{ fail \"never rendered\" }}\n");
    write("values/orders.yaml", "# orders\r\nretries: 4\r\nparallelism: 4\r\n");
    write(
        "apps/orders.yaml",
        APPLICATION.formatted("orders", "prod", "shop", "valueFiles: [../../values/orders.yaml]"));
    write(
        "apps/fraud.yaml",
        APPLICATION.formatted("fraud", "prod", "risk", "values: |\n        parallelism: 5"));
    write(
        "apps/bids.yaml",
        APPLICATION.formatted(
            "bids", "prod", "ads", "parameters: [{name: parallelism, value: \"6\"}]"));
    write("score/base/job.yaml", JOB.formatted("score", 2));
    write("score/base/kustomization.yaml", "resources: [job.yaml]\n");
    write(
        "score/east/kustomization.yaml",
        "namespace: east\nresources: [../base]\npatches: [{path: wider.yaml}]\n");
    write("score/east/wider.yaml", PATCH);
    write("score/west/kustomization.yaml", "namespace: west\nresources: [../base]\n");
    quotas =
        Scratch.write(
            folder.resolve("quotas.yaml"),
            Stream.of("shop", "risk", "ads", "east", "west")
                .map(
                    "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: %s}, spec: {hard: {requests.cpu: 10}}}\n"
                        ::formatted)
                .collect(joining("---\n")));
    git("init", "--initial-branch=main");
    git("add", ".");
    git("commit", "-m", "Jobs");
  }

  @Test
  void eachJobIsCheckedOnceInItsNamespace() {
    Command.Result result = run("check", ".", "-o", "json");

    assertThat(jobsIn(result))
        .containsExactlyInAnyOrder(
            "shop/orders 4", "risk/fraud 5", "ads/bids 6", "east/score 3", "west/score 2");
    assertThat(result.err()).isEmpty();
    assertThat(jobsIn(run("check", "-f", "values/orders.yaml", "-o", "json")))
        .containsExactly("shop/orders 4");
    assertThat(jobsIn(run("check", "score/east/wider.yaml", "-o", "json")))
        .containsExactly("east/score 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      values/orders.yaml    | parallelism: 4 | parallelism: 64 | parallelism: 9 | 3
      apps/fraud.yaml       | parallelism: 5 | parallelism: 64 | parallelism: 9 | 11
      apps/bids.yaml        | "6"            | "64"            | "9"            | 10
      score/east/wider.yaml | parallelism: 3 | parallelism: 64 | parallelism: 9 | 6
      """)
  void aChangeOfOneValueIsDeniedAtItsLinePlannedAndMended(
      String file, String was, String wide, String mended, int line) {
    String before = Scratch.read(repository.resolve(file));
    write(file, before.replace(was, wide));

    assertThat(run("check", ".", "-o", "github").out())
        .contains("::error file=%s,line=%d,".formatted(file, line), "1 denied");
    Command.Result plan = run("plan", ".", "--base-ref", "main");
    assertThat(plan.exitCode()).isEqualTo(1);
    assertThat(plan.out()).contains("the value is set at " + file + ":" + line, "does not fit");

    run("check", ".", "--fix").orFail();
    assertThat(Scratch.read(repository.resolve(file))).isEqualTo(before.replace(was, mended));
    assertThat(git("status", "--short").lines()).containsExactly(" M " + file);
  }

  @Test
  void aValueThatOthersShareIsNotEdited() {
    write("score/base/job.yaml", JOB.formatted("score", 64));
    write("score/east/wider.yaml", PATCH.replace("parallelism: 3", "state: running"));

    assertThat(run("check", "score", "--fix").out())
        .contains("[not fixed]", "is shared with score/east/kustomization.yaml", "2 denied");
  }

  @Test
  void clustersAreJudgedApart() {
    write(
        "apps/bids.yaml",
        APPLICATION.formatted("bids", "test", "risk", "valuesObject: {parallelism: 7}"));
    write("score/west/kustomization.yaml", "namespace: east\nresources: [../base]\n");

    Command.Result all = run("check", ".", "-o", "json");
    assertThat(jobsIn(all)).hasSize(5);
    assertThat(all.err()).contains("judged apart", "east, prod, test, west");
    assertThat(jobsIn(run("check", ".", "--destination", "test", "-o", "json")))
        .containsExactly("risk/bids 7");
  }

  @Test
  void onlyNewWarningsFailAgainstABranch() {
    write("score/base/job.yaml", JOB.formatted("score", 2).replace("TaskSlots", "TaskSlot"));
    assertThat(run("check", ".", "--fail-on", "warn", "--base-ref", "main").exitCode())
        .isEqualTo(1);

    git("commit", "-am", "A slip");
    write("score/east/wider.yaml", PATCH.replace("3", "4"));
    run("check", ".", "--fail-on", "warn", "--base-ref", "main").orFail();
    run("plan", ".", "--fail-on", "warn", "--base-ref", "main").orFail();
    assertThat(run("check", ".", "--fail-on", "warn").exitCode()).isEqualTo(1);
    assertThat(run("check", ".", "--base-ref=--upload-pack=x").err()).contains("is no revision");
  }

  @Test
  void fluxDeploysAReleaseThatAnOverlayPatches() {
    write(
        "flux/base/release.yaml",
        """
        apiVersion: helm.toolkit.fluxcd.io/v2
        kind: HelmRelease
        metadata: {name: clicks}
        spec:
          chart: {spec: {chart: ./charts/job, sourceRef: {kind: GitRepository, name: jobs}}}
          values: {parallelism: 2}
        """);
    write("flux/base/kustomization.yaml", "resources: [release.yaml]\n");
    write(
        "flux/prod/kustomization.yaml",
        "resources: [../base]\npatches:\n- target: {kind: HelmRelease}\n  patch: |\n    - op: replace\n      path: /spec/values/parallelism\n      value: 70\n");
    write(
        "flux/sync.yaml",
        "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: a}, spec: {path: ./flux/prod, targetNamespace: west, sourceRef: {kind: GitRepository}}}");

    assertThat(run("check", "flux").out())
        .containsOnlyOnce("west/clicks: denied (70 slots")
        .contains("the value is set at flux/prod/kustomization.yaml:7");
  }

  @Test
  void saysWhatWasNotCheckedAndQuotesNoTool() {
    write(
        "apps/remote.yaml",
        APPLICATION
            .formatted("flink-job", "prod", "ads", "values: ''")
            .replace("path: charts/job", "chart: job"));
    write(
        "apps/set.yaml",
        "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: flink-jobs}}");
    write(
        "score/west/kustomization.yaml",
        "resources: [../base, 'https://example.invalid/more.yaml']\n");
    write("charts/job/templates/job.yaml", JOB.formatted("a", "{{ fail \"hunter2\" }}"));

    Command.Result result = run("check", ".");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out() + result.err())
        .doesNotContain("hunter2")
        .contains(
            "another repository",
            "an ApplicationSet",
            "a resource from elsewhere",
            "charts/job/templates/job.yaml:16",
            "`helm template --namespace shop --values values/orders.yaml orders charts/job`");
    assertThat(
            Server.PRODUCT
                .environment("PATH", "")
                .with("check", repository.resolve("apps/bids.yaml"))
                .run()
                .out())
        .contains("helm is not in PATH");
  }

  @ParameterizedTest
  @ValueSource(strings = {"apps/orders.yaml", "score/east/kustomization.yaml"})
  void aBrokenFileThatMayDeployAJobIsAnErrorAndDeniesNothing(String file) {
    write(file, Scratch.read(repository.resolve(file)) + "\tslip: [\n");

    Command.Result result = run("check", ".");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains(file + ":", "not valid YAML");
    assertThat(result.out()).contains("0 denied");
  }

  @Test
  void theHookSeesTheQuotaBesideAChangedFile() {
    write("plain/job.yaml", JOB.formatted("wide", 64));
    write("plain/quota.yaml", OneCoreJobs.quota(10));

    assertThat(tools().with("check", "--skip-unrelated", "plain/job.yaml").run().out())
        .contains("quota-too-small");
  }

  @Test
  void plansAChangeOfAChartsOwnValues() {
    Path cases = Path.of("src/test/resources/reports/repos/chart").toAbsolutePath();
    Command.Result result =
        tools()
            .with(
                "plan",
                cases.resolve("head"),
                "--base",
                cases.resolve("base"),
                "--cluster",
                cases.resolve("cluster.yaml"),
                "-n",
                "ads",
                "-o",
                "markdown")
            .run();

    assertThat(result.exitCode()).as(result.err()).isEqualTo(1);
    assertThat(result.out()).contains("64");
  }

  private static List<String> jobsIn(Command.Result result) {
    return Cli.parse(result.orFail())
        .path("results")
        .valueStream()
        .map(
            each ->
                "%s/%s %s"
                    .formatted(
                        each.path("namespace").asText(),
                        each.path("name").asText(),
                        each.at("/demand/parallelism")))
        .toList();
  }

  private Command.Result run(Object... arguments) {
    return tools().with(arguments).with("--cluster", quotas).run();
  }

  private Command tools() {
    String path =
        Stream.of("helm", "kustomize")
            .map(name -> ControlPlane.program(name).getParent() + ":")
            .collect(joining());
    return Command.of("env", "-C", repository, Path.of("bin/slotguard").toAbsolutePath())
        .environment("PATH", path + System.getenv("PATH"));
  }

  private String git(Object... arguments) {
    return Command.of(
            "git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.com")
        .environment("GIT_CONFIG_GLOBAL", "/dev/null")
        .with(arguments)
        .run()
        .orFail();
  }

  private void write(String file, String text) {
    repository.resolve(file).getParent().toFile().mkdirs();
    Scratch.write(repository.resolve(file), text);
  }
}
