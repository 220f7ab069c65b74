package io.slotguard.input.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.input.InputFiles;
import io.slotguard.input.Sign;
import io.slotguard.input.Unread;
import io.slotguard.manifest.Digests;
import io.slotguard.manifest.Document;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a repository deploys, so that nothing counts twice, and renders it. */
public final class Repository {

  private final Path root;
  private final String namespace;
  private final Predicate<String> isThisRepository;
  private final List<Source> sources = new ArrayList<>();
  private final Set<Path> claimed = new HashSet<>();
  private final Map<Path, Set<Sign>> signs = new ConcurrentHashMap<>();
  private final Map<Path, String> digests = new ConcurrentHashMap<>();

  /** By fingerprint, so that another revision can share it. */
  private final Map<String, List<JsonNode>> rendered;

  /** The texts of the files that fixes are to change. */
  final Map<Path, String> edited = new HashMap<>();

  /** {@code namespace} is for charts that nothing gives one. */
  public Repository(Path root, String namespace, Map<String, List<JsonNode>> rendered) {
    this.root = root;
    this.namespace = namespace;
    this.rendered = rendered;
    this.isThisRepository = Git.isRemoteOf(root);
    List<Path> all = TreeFiles.filesIn(root).toList();
    List<Source> own = ownSources(all);
    own.forEach(source -> claimed.addAll(source.files()));
    Map<Path, List<Source>> declared = new LinkedHashMap<>();
    all.parallelStream()
        .filter(
            file ->
                InputFiles.isManifest(file)
                    && !TreeFiles.isTemplate(file)
                    && has(file, Sign.DECLARATION))
        .map(file -> Map.entry(file, declaredIn(file)))
        .forEachOrdered(found -> declared.put(found.getKey(), found.getValue()));
    declared.forEach(
        (file, found) -> {
          if (!claimed.contains(file)) {
            found.forEach(source -> add(source, Set.of()));
          }
        });
    // What declares others goes first, since it may name any of the rest.
    Predicate<Source> isNamed =
        source ->
            declared.entrySet().stream()
                .anyMatch(
                    file ->
                        !source.files().contains(file.getKey()) && names(file.getValue(), source));
    own.stream()
        .filter(source -> declaresOthers(source) && !isNamed.test(source))
        .forEach(source -> addUnlessNamed(source));
    own.forEach(this::addUnlessNamed);
    sources.forEach(source -> claimed.addAll(source.recipe().files()));
  }

  /** The Git work tree around a path; or else the chart around it, or its own folder. */
  public static Path rootOf(Path path) {
    Path folder = Files.isDirectory(path) ? path : requireNonNull(path.getParent());
    return Stream.of(".git", Chart.DEFINITION)
        .flatMap(mark -> TreeFiles.above(folder).filter(each -> Files.exists(each.resolve(mark))))
        .findFirst()
        .orElse(folder);
  }

  /** Whether a file or folder may hold more than plain manifests. */
  public static boolean isInvolved(Path path) {
    return TreeFiles.above(path).anyMatch(folder -> Files.exists(folder.resolve(Chart.DEFINITION)))
        || TreeFiles.filesIn(path)
            .anyMatch(
                file ->
                    Overlay.isKustomization(file)
                        || (InputFiles.isManifest(file) && !Sign.isPlainManifest(file)));
  }

  /** Each chart, and each kustomization that no other includes. */
  private List<Source> ownSources(List<Path> all) {
    List<Source> own = new ArrayList<>();
    for (Path file : all) {
      Path folder = root.relativize(requireNonNull(file.getParent()));
      boolean isChart = file.endsWith(Chart.DEFINITION);
      if ((isChart || (Overlay.isKustomization(file) && Overlay.standsAlone(file)))
          && TreeFiles.above(root.resolve(folder))
              .skip(1)
              .noneMatch(outer -> Files.exists(outer.resolve(Chart.DEFINITION)))) {
        Function<Path, Recipe> recipeAt =
            at ->
                isChart
                    ? Chart.withOwnValues(at.resolve(folder), namespace)
                    : new Overlay(at.resolve(folder));
        Recipe recipe = recipeAt.apply(root);
        own.add(
            new Source(
                new Place(TreeFiles.shown(file), 1),
                recipe,
                recipe.files(),
                "",
                folder.toString(),
                recipeAt));
      }
    }
    Set<Path> included = new HashSet<>();
    own.forEach(
        source ->
            source.files().stream()
                .filter(Overlay::isKustomization)
                .map(Path::getParent)
                .filter(folder -> !source.recipe().folder().equals(folder))
                .forEach(included::add));
    return own.stream().filter(source -> !included.contains(source.recipe().folder())).toList();
  }

  private List<Source> declaredIn(Path file) {
    List<Source> found = new ArrayList<>();
    List<Document> documents = TreeFiles.readableOf(file);
    Path relative = root.relativize(file);
    for (int i = 0; i < documents.size(); i++) {
      int index = i;
      found.addAll(
          declaredBy(
              documents.get(i),
              Set.of(file),
              String.valueOf(root.relativize(requireNonNull(file.getParent()))),
              at -> TreeFiles.documentsOf(at.resolve(relative)).get(index).json()));
    }
    return found;
  }

  private List<Source> declaredBy(
      Document declaration, Set<Path> files, String home, Function<Path, JsonNode> declarationAt) {
    List<Recipe> recipes = new Declarations(root, isThisRepository).recipesOf(declaration.json());
    return IntStream.range(0, recipes.size())
        .mapToObj(
            part -> {
              Set<Path> all = new TreeSet<>(files);
              all.addAll(recipes.get(part).files());
              return new Source(
                  new Place(declaration.file(), declaration.line()),
                  recipes.get(part),
                  all,
                  Declarations.destinationOf(declaration.json()),
                  home,
                  at ->
                      new Declarations(at, isThisRepository)
                          .recipesOf(declarationAt.apply(at))
                          .get(part));
            })
        .toList();
  }

  private static boolean names(List<Source> declared, Source own) {
    return declared.stream()
        .anyMatch(
            each ->
                each.recipe().folder().equals(own.recipe().folder())
                    && !(each.recipe() instanceof Recipe.Elsewhere && own.home().isEmpty()));
  }

  private void addUnlessNamed(Source own) {
    if (!names(sources, own)) {
      add(own, Set.of());
    }
  }

  /**
   * With all that its objects declare in turn. Argo CD and Flux often deploy the folder that
   * declares them.
   */
  private void add(Source source, Set<Path> around) {
    if (around.contains(source.recipe().folder())
        && !(source.recipe() instanceof Recipe.Elsewhere)) {
      return;
    }
    sources.add(source);
    Set<Path> inner = new HashSet<>(around);
    inner.add(source.recipe().folder());
    List<JsonNode> objects;
    try {
      objects = declaresOthers(source) ? objectsOf(source) : List.of();
    } catch (InputException | Recipe.Unavailable toldWhenItIsRead) {
      return;
    }
    for (int i = 0; i < objects.size(); i++) {
      int index = i;
      Document declaration =
          Document.rendered(
              objects.get(i), source.origin(), new Rendered(this, source, i, objects.get(i)));
      declaredBy(
              declaration,
              source.files(),
              source.home(),
              at -> Source.objectsOf(source.recipeAt().apply(at)).get(index))
          .forEach(child -> add(child, inner));
    }
  }

  private boolean declaresOthers(Source source) {
    return source.recipe().files().stream().anyMatch(file -> has(file, Sign.DECLARATION));
  }

  /** What a file or folder feeds, of all that could hold a Flink kind. */
  public List<Source> fedBy(Path path) {
    return sources.stream()
        .filter(source -> source.files().stream().anyMatch(file -> file.startsWith(path)))
        .filter(
            source ->
                source.recipe() instanceof Recipe.Elsewhere
                    || source.recipe() instanceof Recipe.Plain
                    || declaresOthers(source)
                    || source.files().stream().anyMatch(this::isBrokenKustomization)
                    || source.files().stream()
                        .anyMatch(
                            file ->
                                has(
                                        file,
                                        source.recipe() instanceof Chart
                                            ? Sign.FLINK_KIND
                                            : Sign.CAPACITY)
                                    || (file.endsWith(Chart.DEFINITION)
                                        && has(file, Sign.FLINK_WORD))))
        .toList();
  }

  /** There is no telling what such a one includes. */
  private boolean isBrokenKustomization(Path file) {
    return Overlay.isKustomization(file)
        && !has(file, Sign.TEMPLATE)
        && !TreeFiles.isReadable(file);
  }

  /** Whether a file is read as a part of something, and not by itself. */
  public boolean claims(Path file) {
    return claimed.contains(file);
  }

  /** Its objects, or why there are none. */
  public record Output(Source source, List<Document> documents, @Nullable Unread unread) {}

  public Output read(Source source) {
    Place origin = source.origin();
    try {
      List<JsonNode> objects = objectsOf(source);
      return new Output(
          source,
          IntStream.range(0, objects.size())
              .mapToObj(
                  i ->
                      Document.rendered(
                          objects.get(i), origin, new Rendered(this, source, i, objects.get(i))))
              .toList(),
          null);
    } catch (Recipe.Unavailable unavailable) {
      if (source.recipe() instanceof Overlay) {
        release(source);
      }
      return new Output(
          source,
          List.of(),
          new Unread(
              origin.file(), origin.line(), "not checked: " + unavailable.getMessage(), false));
    } catch (InputException failure) {
      // A chart that nothing names may well need values from whoever installs it.
      boolean isError = !origin.file().endsWith(Chart.DEFINITION);
      boolean hasPlace = !failure.file().isEmpty();
      return new Output(
          source,
          List.of(),
          new Unread(
              hasPlace ? failure.file() : origin.file(),
              hasPlace ? failure.line() : origin.line(),
              (isError ? "" : "not checked: ") + failure.reason(),
              isError));
    }
  }

  /** The whole manifests of a kustomization that cannot be built are still worth checking. */
  private synchronized void release(Source source) {
    source.recipe().files().stream()
        .filter(
            file ->
                sources.stream().filter(other -> other.files().contains(file)).count() == 1
                    || !(Tool.isInstalled("kustomize") || Tool.isInstalled("kubectl")))
        .forEach(claimed::remove);
  }

  /** Whether what cannot be rendered says anything of Flink. */
  public boolean mayBeFlinks(Source source) {
    return !(source.recipe() instanceof Recipe.Elsewhere elsewhere
            && elsewhere.folder().equals(root))
        || source.files().stream().anyMatch(file -> has(file, Sign.FLINK_WORD));
  }

  private List<JsonNode> objectsOf(Source source) {
    String fingerprint = fingerprintOf(source);
    List<JsonNode> objects = rendered.get(fingerprint);
    objects = objects == null ? Source.objectsOf(source.recipe()) : objects;
    rendered.put(fingerprint, objects);
    return objects;
  }

  /** The same in another revision unless what it renders may differ. */
  public String fingerprintOf(Source source) {
    String contents =
        source.recipe().files().stream()
            .map(
                file ->
                    file
                        + digests.computeIfAbsent(
                            file, unused -> Digests.brief(TreeFiles.textOf(file))))
            .collect(joining());
    return Digests.brief(
        (source.recipe() + source.destination() + contents).replace(root.toString(), ""));
  }

  /** The objects of a source, were some files to have other texts. */
  List<JsonNode> objectsWith(Source source, Map<Path, String> texts) {
    if (Collections.disjoint(source.files(), texts.keySet())) {
      return objectsOf(source);
    }
    try (TemporaryFolder copy = new TemporaryFolder()) {
      for (Path file : source.files()) {
        String text = texts.get(file);
        copy.write(
            file.subpath(0, file.getNameCount()),
            text == null ? Files.readAllBytes(file) : text.getBytes(UTF_8));
      }
      return Source.objectsOf(source.recipeAt().apply(Path.of(copy.path() + root.toString())));
    } catch (IOException failure) {
      throw new InputException(InputException.describe(failure));
    }
  }

  List<Source> sources() {
    return sources;
  }

  private boolean has(Path file, Sign sign) {
    return signs.computeIfAbsent(file, Sign::in).contains(sign);
  }
}
