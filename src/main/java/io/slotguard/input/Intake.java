package io.slotguard.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.input.repo.Repository;
import io.slotguard.input.repo.Source;
import io.slotguard.manifest.Document;
import io.slotguard.manifest.Field;
import io.slotguard.manifest.FieldException;
import io.slotguard.manifest.JsonWriter;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Workload;
import io.slotguard.policy.Mode;
import io.slotguard.policy.RuleId;
import io.slotguard.review.Change;
import io.slotguard.review.Reviewer;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one revision of some files and folders, by what they deploy. */
final class Intake {
  private final InputFiles files;
  private final Problems problems;
  private final String namespace;

  private final Map<Path, Repository> repositories = new HashMap<>();
  private final List<String> paths;
  private final InputFiles.Role role;
  private boolean lacksASource;

  /** What the paths feed. Each waits here until it is read. */
  final Map<Source, Repository> pending = new LinkedHashMap<>();

  final List<Destinations.Part> parts = new ArrayList<>();

  Intake(
      List<String> paths,
      InputFiles.Role role,
      String namespace,
      Problems problems,
      Map<String, List<JsonNode>> rendered) {
    this.files = new InputFiles(System.in, problems);
    this.problems = problems;
    this.namespace = namespace;
    this.paths = paths;
    this.role = role;
    for (Path path :
        paths.stream()
            .map(File::new)
            .filter(file -> file.isFile() || file.isDirectory())
            .map(file -> absolute(file.toPath()))
            .toList()) {
      if (Repository.isInvolved(path) || files.isPatch(path) || role == InputFiles.Role.FOUND) {
        Repository repository =
            repositories.computeIfAbsent(
                Repository.rootOf(path), root -> new Repository(root, namespace, rendered));
        List<Source> fed = repository.fedBy(path);
        fed.forEach(source -> pending.put(source, repository));
        if (!fed.isEmpty() && files.isPatch(path)) {
          problems.note(
              Text.echo(String.valueOf(path.getFileName()))
                  + " is a kustomize patch, so what it patches is checked");
        }
      }
    }
  }

  Set<String> fingerprints() {
    return pending.keySet().stream().map(this::fingerprintOf).collect(Collectors.toSet());
  }

  private String fingerprintOf(Source source) {
    return requireNonNull(pending.get(source)).fingerprintOf(source);
  }

  /** Whether a chart or kustomization of this repository could not be rendered. */
  boolean lacksASource() {
    return lacksASource;
  }

  /**
   * Of the objects that only one of two revisions has. An empty name stands for the whole cluster.
   */
  Set<String> namespacesChangedSince(Intake other) {
    Set<Map.Entry<String, JsonNode>> these = contents();
    Set<Map.Entry<String, JsonNode>> those = other.contents();
    return Stream.concat(these.stream(), those.stream())
        .filter(each -> these.contains(each) != those.contains(each))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private Set<Map.Entry<String, JsonNode>> contents() {
    Set<Map.Entry<String, JsonNode>> all = new HashSet<>();
    for (Destinations.Part part : parts) {
      part.inputs()
          .workloads()
          .forEach(each -> all.add(Map.entry(each.id().namespace(), each.json())));
      part.inputs()
          .objects()
          .forEach((id, each) -> all.add(Map.entry(id.namespace(), each.json())));
    }
    return all;
  }

  static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** Plain files cost no rendering, so they are read whatever their fingerprint. */
  void renderAllBut(Set<String> fingerprints) {
    render(
        source ->
            fingerprints.isEmpty()
                || !source.plainFiles().isEmpty()
                || !fingerprints.contains(fingerprintOf(source)));
  }

  /** Renders some of what is pending, side by side. */
  void render(Predicate<Source> which) {
    List<Source> chosen = pending.keySet().stream().filter(which).toList();
    for (Repository.Output output :
        chosen.parallelStream()
            .map(source -> requireNonNull(pending.get(source)).read(source))
            .toList()) {
      Source source = output.source();
      boolean mayBeFlinks = requireNonNull(pending.remove(source)).mayBeFlinks(source);
      Inputs inputs = part(source.destination(), source.home());
      output
          .documents()
          .forEach(
              each ->
                  files.deliver(
                      each,
                      true,
                      (document, isFound) -> add(document, isFound, namespace, inputs)));
      String home = source.namespace().isEmpty() ? namespace : source.namespace();
      source
          .plainFiles()
          .forEach(
              file ->
                  files.read(
                      file,
                      InputFiles.Role.FOUND,
                      (document, isFound) -> add(document, isFound, home, inputs)));
      if (output.unread() != null && mayBeFlinks) {
        lacksASource |= !source.isElsewhere();
        problems.add(output.unread());
      } else if (output.unread() != null) {
        problems.count(
            "source",
            count ->
                "in another repository, with nothing about Flink"
                    + (count == 1 ? ": " : ", such as ")
                    + source.origin());
      }
    }
  }

  /**
   * Reads the files that are no part of a chart or a kustomization. They go before what is
   * rendered.
   */
  void readPlain() {
    Inputs inputs = part("", null);
    Collections.rotate(parts, 1);
    Predicate<Path> isPart =
        file ->
            repositories.values().stream()
                .anyMatch(repository -> repository.claims(absolute(file)));
    paths.forEach(
        path ->
            files.read(
                path,
                role,
                isPart,
                (document, isFound) -> add(document, isFound, namespace, inputs)));
    if (role == InputFiles.Role.FOUND) {
      readBeside(isPart, inputs);
    }
  }

  /** A commit hook names only what has changed, and the quota beside it still counts. */
  private void readBeside(Predicate<Path> isPart, Inputs inputs) {
    Inputs beside = new Inputs(new ArrayList<>(), new LinkedHashMap<>());
    InputFiles quietly = new InputFiles(InputStream.nullInputStream(), new Problems());
    for (Path folder :
        paths.stream()
            .filter(path -> new File(path).isFile())
            .map(path -> absolute(Path.of(path)).resolve("..").normalize())
            .distinct()
            .toList()) {
      for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
        if (file.isFile() && InputFiles.isManifest(file.toPath())) {
          quietly.read(
              file.getPath(),
              role,
              isPart,
              (document, isFound) -> {
                if (Workload.from(document, namespace) == null && !document.json().has("status")) {
                  add(document, true, namespace, beside);
                }
              });
        }
      }
    }
    beside.objects().forEach(inputs.objects()::putIfAbsent);
  }

  private Inputs part(String destination, @Nullable String home) {
    Inputs inputs = new Inputs(new ArrayList<>(), new LinkedHashMap<>());
    parts.add(new Destinations.Part(destination, home, inputs));
    return inputs;
  }

  /** Every kind of the view counts among inputs, but pods: those are the cluster's doing. */
  private void add(Document document, boolean isFound, String defaultNamespace, Inputs inputs) {
    if (!isFound && !document.json().isObject()) {
      throw new FieldException(
          Field.ROOT, "not a Kubernetes object: a map with apiVersion and kind is expected");
    }
    ObjectKind kind = ObjectKind.of(document);
    Workload workload = Workload.from(document, defaultNamespace);
    if (workload != null && isFound && isUnrendered(workload, "{{")) {
      files.skipTemplate(document.file(), document.line());
    } else if (workload != null && document.rendering() != null && isUnrendered(workload, "${")) {
      problems.skip(
          document.file(),
          document.line(),
          workload.id() + " has a variable whose value is not in this repository");
    } else if (workload != null) {
      inputs.workloads().add(workload);
    } else if (kind != null
        && kind != ObjectKind.POD
        && !(isFound && document.name().contains("{{"))) {
      String home = kind.namespaced ? document.namespaceOr(defaultNamespace) : "";
      // Read here, where a mistake can still be told with its file and line.
      ClusterView unused = ClusterView.EMPTY.with(kind, home, document);
      problems.noteDuplicateKeys(document);
      inputs.objects().put(new ObjectId(kind, home, document.name()), document);
    }
  }

  /** A template can be valid YAML, with its actions in quotes. */
  private static boolean isUnrendered(Workload workload, String opening) {
    if (!JsonWriter.compact(workload.json()).contains(opening)) {
      return false;
    }
    Reviewer reviewer = new Reviewer(Mode.ENFORCE, InstantSource.system());
    return workload.id().toString().contains(opening)
        || reviewer.review(Change.apply(workload, null, ClusterView.EMPTY)).outcomes().stream()
            .filter(outcome -> outcome.rule() == RuleId.INVALID_SPEC)
            .anyMatch(
                each -> each.finding().field().in(workload.json()).asText().contains(opening));
  }
}
