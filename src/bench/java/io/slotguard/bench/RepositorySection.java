package io.slotguard.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One chart under 150 Argo CD Applications, beside Helm's own time to render them. */
final class RepositorySection {
  private static final int APPLICATIONS = 150;
  private static final String APPLICATION =
      """
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: job-%1$d}
      spec:
        destination: {server: "https://kubernetes.default.svc", namespace: team-%1$d}
        source: {repoURL: "https://git.example/jobs", path: chart, helm: {valueFiles: [../values/%1$d.yaml]}}
      """;

  private RepositorySection() {}

  static void run() throws IOException, InterruptedException {
    Path root = Files.createTempDirectory(Programs.WORK, "repository");
    write(root, "chart/Chart.yaml", "{apiVersion: v2, name: job, version: 1.0.0}");
    write(
        root,
        "chart/templates/job.yaml",
        new Job("{{ .Release.Name }}", "{{ .Release.Namespace }}", 777, 2, 1, 2048, false)
            .manifest()
            .replace("777", " {{ .Values.parallelism }}"));
    for (int i = 0; i < APPLICATIONS; i++) {
      write(root, "values/" + i + ".yaml", "parallelism: 4\n");
      write(root, "applications/" + i + ".yaml", APPLICATION.formatted(i));
    }
    List<Object> git =
        List.of("git", "-C", root, "-c", "user.name=bench", "-c", "user.email=bench@example.com");
    Programs.run(git, "init");
    Programs.run(git, "add", ".");
    Programs.run(git, "commit", "-m", "Base");
    write(root, "values/7.yaml", "parallelism: 8\n");
    Path cluster =
        Files.writeString(
            Programs.WORK.resolve("no-objects.yaml"), "{apiVersion: v1, kind: List, items: []}");

    String helm = Programs.run("scripts/control-plane", "program", "helm");
    List<Object> slotguard =
        List.of(
            "env",
            "PATH=" + Path.of(helm).getParent() + ":" + System.getenv("PATH"),
            "bin/slotguard");
    if (!Programs.run(slotguard, "plan", root, "--base-ref", "HEAD", "--cluster", cluster)
        .contains("job-7")) {
      throw new IllegalStateException("the change was not planned");
    }
    Rounds.Measure check = () -> Programs.milliseconds(slotguard, "check", root);
    Rounds.Measure render =
        () ->
            Programs.milliseconds(
                "bash",
                "-c",
                "cd \"$0\" && ls values | xargs -P \"$(nproc)\" -I {} \"$1\" template job chart -f values/{}",
                root,
                helm);
    Rounds.of(Bench.SECONDS, check, render)
        .showAtMost("check of 150 / helm template on all cores", "ms", 1.3);
    Rounds.of(
            Bench.SECONDS,
            () ->
                Programs.milliseconds(
                    slotguard, "plan", root, "--base-ref", "HEAD", "--cluster", cluster),
            check)
        .showAtMost("plan of one change / that check", "ms", 0.2);
  }

  private static void write(Path root, String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }
}
