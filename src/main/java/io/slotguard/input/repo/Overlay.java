package io.slotguard.input.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.input.InputFiles;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A kustomization, with what an Application or Flux lays over it.
 *
 * @param additions the fields of one more kustomization around it
 * @param variables Flux's substitutions; missing where it makes none
 */
record Overlay(Path folder, String namespace, ObjectNode additions, JsonNode variables)
    implements Recipe {
  private static final List<String> NAMES =
      List.of("kustomization.yaml", "kustomization.yml", "Kustomization");
  private static final List<String> INCLUDING =
      List.of(
          "resources",
          "bases",
          "components",
          "transformers",
          "generators",
          "validators",
          "crds",
          "configurations");
  private static final List<String> READING =
      List.of(
          "patches",
          "patchesStrategicMerge",
          "patchesJson6902",
          "configMapGenerator",
          "secretGenerator",
          "replacements",
          "openapi");
  private static final Pattern REMOTE =
      Pattern.compile("(?i)([\\w.-]+=)?(\\w+://|git@|git::|github\\.com[/:])\\S*");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w++)(?::?[=-]([^}]*+))?}");

  Overlay(Path folder) {
    this(folder, "", JsonNodeFactory.instance.objectNode(), MissingNode.getInstance());
  }

  static boolean isKustomization(Path file) {
    return NAMES.contains(String.valueOf(file.getFileName()));
  }

  /** A component, or a set of patches with nothing to patch, is only ever a part of another. */
  static boolean standsAlone(Path file) {
    return TreeFiles.readableOf(file).stream()
        .noneMatch(
            each ->
                each.kind().equals("Component")
                    || (Stream.of("patches", "patchesStrategicMerge").anyMatch(each.json()::has)
                        && Stream.of("resources", "bases", "helmCharts")
                            .noneMatch(each.json()::has)));
  }

  static Optional<Path> kustomizationOf(Path folder) {
    return NAMES.stream().map(folder::resolve).filter(Files::isRegularFile).findFirst();
  }

  @Override
  public Set<Path> files() {
    return read(new ArrayList<>());
  }

  /** Every file that it refers to, through its bases too. */
  private Set<Path> read(List<String> remote) {
    Set<Path> files = new TreeSet<>();
    follow(folder, files, remote);
    followAll(folder, additions, files, remote);
    return files;
  }

  private static void follow(Path place, Set<Path> files, List<String> remote) {
    Path file = kustomizationOf(place).orElse(place);
    if (Files.isRegularFile(file) && files.add(file) && isKustomization(file)) {
      TreeFiles.readableOf(file)
          .forEach(each -> followAll(requireNonNull(file.getParent()), each.json(), files, remote));
    }
  }

  private static void followAll(
      Path home, JsonNode kustomization, Set<Path> files, List<String> remote) {
    if (kustomization.has("helmCharts")) {
      remote.add("a chart");
    }
    for (String list : Stream.concat(INCLUDING.stream(), READING.stream()).toList()) {
      for (String name : pathsIn(kustomization.path(list)).toList()) {
        Path local = home.resolve(name.replaceFirst("^[\\w.-]+=", "")).normalize();
        if (Files.exists(local)) {
          follow(local, files, remote);
        } else if (REMOTE.matcher(name).matches()) {
          remote.add("a resource");
        }
      }
    }
  }

  private static Stream<String> pathsIn(JsonNode node) {
    if (node.isObject()) {
      return Stream.of("path", "files", "envs", "env").map(node::path).flatMap(Overlay::pathsIn);
    }
    return node.isArray()
        ? node.valueStream().flatMap(Overlay::pathsIn)
        : Stream.of(node.asText()).filter(name -> name.matches("\\P{Cntrl}+"));
  }

  @Override
  public List<JsonNode> render() {
    List<String> remote = new ArrayList<>();
    Set<Path> files = read(remote);
    List<String> command =
        Tool.isInstalled("kustomize")
            ? List.of("kustomize", "build")
            : List.of("kubectl", "kustomize");
    if (!remote.isEmpty() || !Tool.isInstalled(command.get(0))) {
      throw new Unavailable(
          remote.isEmpty()
              ? "a kustomization, and neither kustomize nor kubectl is in PATH"
              : "a kustomization with " + remote.get(0) + " from elsewhere");
    }
    try (TemporaryFolder scratch = new TemporaryFolder()) {
      Path built = additions.isEmpty() ? folder : wrapIn(scratch);
      Tool.Result result =
          new Tool(Stream.concat(command.stream(), Stream.of(built.toString())).toList(), folder)
              .run(new byte[0]);
      if (!result.succeeded()) {
        files.stream().filter(InputFiles::isManifest).forEach(TreeFiles::documentsOf);
        throw new InputException(
            "kustomize cannot build it; "
                + Tool.typed(Stream.concat(command.stream(), Stream.of(folder)))
                + " says why");
      }
      return Recipe.objectsIn(
          variables.isMissingNode() ? result.output() : substituted(result.output()));
    } catch (IOException failure) {
      throw new InputException(InputException.describe(failure));
    }
  }

  private Path wrapIn(TemporaryFolder scratch) throws IOException {
    ObjectNode wrapper = additions.deepCopy();
    Path relative = scratch.path().relativize(folder);
    wrapper.putArray("resources").add(relative.toString());
    ArrayNode components = wrapper.putArray("components");
    additions.path("components").forEach(each -> components.add(relative + "/" + each.asText()));
    scratch.write(Path.of(NAMES.get(0)), JsonWriter.bytes(wrapper));
    return scratch.path();
  }

  /** A variable that is not known stays, and is named where it matters. */
  private byte[] substituted(byte[] output) {
    return VARIABLE
        .matcher(new String(output, UTF_8))
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    variables
                        .at("/substitute/" + found.group(1))
                        .asText(
                            variables.has("substituteFrom")
                                ? found.group()
                                : requireNonNullElse(found.group(2), found.group()))))
        .getBytes(UTF_8);
  }
}
