package io.slotguard.input;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.Coverage;
import io.slotguard.cluster.LiveView;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.input.repo.Git;
import io.slotguard.input.repo.Repository;
import io.slotguard.input.repo.Source;
import io.slotguard.input.repo.TemporaryFolder;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way in: files, a snapshot and a live cluster become inputs, a view, and what was not
 * read.
 */
public final class Loader {
  private final ClusterSource cluster;
  private final @Nullable String namespace;
  private final Problems problems;
  private final @Nullable String destination;
  private final InputFiles files;
  private final Map<String, List<JsonNode>> rendered = new ConcurrentHashMap<>();

  /** {@code namespace} is the one that the user or the kubeconfig has chosen, if either has. */
  public Loader(
      ClusterSource cluster,
      @Nullable String namespace,
      @Nullable String destination,
      Problems problems) {
    this.destination = destination;
    this.cluster = cluster;
    this.namespace = namespace;
    this.problems = problems;
    this.files = new InputFiles(System.in, problems);
  }

  public @Nullable String chosenNamespace() {
    return namespace;
  }

  private String defaultNamespace() {
    return requireNonNullElse(namespace, "default");
  }

  /** What is to be applied to each cluster, and the view that it meets. */
  public record Proposal(List<Delivery> deliveries, ClusterView today) {}

  /**
   * The inputs before a change: other paths, or the same at a Git revision.
   *
   * @param onlyChanges whether what renders as it did may be left to the cluster's view
   */
  public record Base(List<String> paths, @Nullable String reference, boolean onlyChanges) {
    public static final Base NONE = new Base(List.of(), null, false);
  }

  public Proposal read(List<String> paths, InputFiles.Role role, Base base) {
    Supplier<Intake> head = () -> new Intake(paths, role, defaultNamespace(), problems, rendered);
    if (base.reference() == null) {
      return compare(
          head.get(),
          new Intake(base.paths(), role, defaultNamespace(), problems, rendered),
          false);
    }
    if (paths.isEmpty() || paths.contains(InputFiles.STANDARD_INPUT) || !base.paths().isEmpty()) {
      throw new InputException("--base-ref needs files or folders as inputs, and no --base");
    }
    List<Path> places = paths.stream().map(path -> Intake.absolute(Path.of(path))).toList();
    Path root = Repository.rootOf(places.get(0));
    try (TemporaryFolder revision = Git.revision(root, base.reference())) {
      List<String> former =
          places.stream()
              .filter(path -> path.startsWith(root))
              .map(path -> revision.path().resolve(root.relativize(path)))
              .filter(Files::exists)
              .map(Path::toString)
              .toList();
      // What was broken before is no fault of this change.
      Supplier<Intake> before =
          () -> new Intake(former, role, defaultNamespace(), new Problems(), rendered);
      List<Intake> both = Stream.of(head, before).parallel().map(Supplier::get).toList();
      return compare(both.get(0), both.get(1), base.onlyChanges());
    }
  }

  private Proposal compare(Intake head, Intake base, boolean onlyChanges) {
    Set<String> same = onlyChanges ? head.fingerprints() : new HashSet<>();
    same.retainAll(onlyChanges ? base.fingerprints() : Set.of());
    int skipped = problems.unread().size();
    head.renderAllBut(same);
    head.readPlain();
    boolean isWhole =
        problems.unread().stream().skip(skipped).noneMatch(Unread::isError) && !head.lacksASource();
    base.renderAllBut(same);
    base.readPlain();
    ClusterView today =
        today(
            Stream.of(head, base)
                .flatMap(intake -> intake.parts.stream())
                .map(Destinations.Part::inputs)
                .toList());
    if (!head.pending.isEmpty()) {
      // Where the cluster does not show a change's neighbours, they must be rendered after all.
      Set<String> touched = head.namespacesChangedSince(base);
      Predicate<Source> isNeighbour =
          source -> {
            String home = source.namespace();
            return (home.isEmpty() || touched.contains(home) || touched.contains(""))
                && !touched.isEmpty()
                && !today.coverage().hasListed(ObjectKind.DEPLOYMENT, home)
                && today.namespaces().stream()
                    .filter(each -> home.isEmpty() || each.name().equals(home))
                    .allMatch(each -> each.workloads().isEmpty());
          };
      head.render(isNeighbour);
      base.render(isNeighbour);
    }
    if (!head.pending.isEmpty()) {
      problems.note(
          "unchanged, and taken as the cluster has them: "
              + Text.count(head.pending.size(), "source"));
    }
    if (!isWhole && base.parts.stream().anyMatch(part -> !part.inputs().isEmpty())) {
      problems.note(
          "no deletion is planned, since what is missing may be in what could not be read");
      base.parts.clear();
    }
    return new Proposal(deliveries(head.parts, base.parts), today);
  }

  private List<Delivery> deliveries(List<Destinations.Part> head, List<Destinations.Part> base) {
    Destinations destinations = new Destinations(List.of(head, base));
    Set<String> names = destinations.namesIn(Stream.concat(head.stream(), base.stream()).toList());
    String listed =
        names.stream().filter(name -> !name.isEmpty()).map(Text::echo).collect(joining(", "));
    if (destination != null && !names.contains(destination)) {
      problems.note(
          "no input is for the destination "
              + Text.quoted(destination)
              + (listed.isEmpty() ? "" : ", only for " + listed));
    } else if (destination == null && names.size() > 1) {
      problems.note(
          "judged apart, each against the same cluster: " + listed + "; --destination picks one");
    }
    boolean isOnly =
        names.size() == 1
            && (destination == null || names.contains(destination) || names.contains(""));
    return (destination == null ? names : Set.of(destination))
        .stream()
            .map(
                name ->
                    new Delivery(
                        name,
                        destinations.inputsOf(name, isOnly, head),
                        destinations.inputsOf(name, isOnly, base)))
            .toList();
  }

  /** What exists today, in which these inputs can be compared with their stored selves. */
  private ClusterView today(List<Inputs> inputs) {
    List<Workload> manifests = inputs.stream().flatMap(each -> each.workloads().stream()).toList();
    List<ObjectId> objects =
        inputs.stream().flatMap(each -> each.objects().keySet().stream()).toList();
    Set<String> namespaces = new TreeSet<>();
    manifests.forEach(manifest -> namespaces.add(manifest.id().namespace()));
    objects.forEach(id -> namespaces.add(id.namespace()));
    namespaces.remove("");
    ClusterView today = fill(new LiveView(), namespaces, manifests);
    return today.withUnknownNamespaces(unknownNamespaces(today, manifests, objects));
  }

  /**
   * Files with nodes or policies alone are not meant to show any namespace, nor is one quota to
   * show all.
   */
  private static Set<String> unknownNamespaces(
      ClusterView today, List<Workload> manifests, List<ObjectId> objects) {
    Coverage coverage = today.coverage();
    if (!coverage.hasListed(ObjectKind.NAMESPACE, "")
        && today.namespaces().stream()
            .allMatch(each -> each.quotas().isEmpty() && each.workloads().isEmpty())) {
      return Set.of();
    }
    Set<String> unknown = new HashSet<>();
    for (Workload manifest : manifests) {
      String name = manifest.id().namespace();
      boolean isStated = !manifest.document().namespaceOr("").isEmpty();
      if (today.namespace(name).isUnused()
          && !coverage.isHidden(ObjectKind.QUOTA, name)
          && !coverage.isHidden(ObjectKind.NAMESPACE, name)
          && (!isStated || coverage.hasAll(ObjectKind.NAMESPACE, name))) {
        unknown.add(name);
      }
    }
    for (ObjectId id : objects) {
      unknown.remove(id.kind() == ObjectKind.NAMESPACE ? id.name() : "");
      unknown.remove(id.kind() == ObjectKind.QUOTA ? id.namespace() : "");
    }
    return unknown;
  }

  /** The same with no inputs, into a view that others may follow. */
  public ClusterView fill(LiveView view) {
    return fill(view, Set.of(), List.of());
  }

  private ClusterView fill(LiveView view, Set<String> namespaces, List<Workload> manifests) {
    if (cluster.live() != null) {
      Set<String> wanted = namespaces.isEmpty() ? Set.of(defaultNamespace()) : namespaces;
      cluster.live().load(view, wanted, cluster.operatorConfigMap(), problems::note);
    }
    new ClusterFiles(cluster, view, problems, defaultNamespace())
        .load(files, Redaction.undoneBy(manifests, defaultNamespace()));
    if (cluster.nodeAutoscaler()) {
      view.assumeNodeAutoscaler();
    }
    return view.current();
  }
}
