package io.slotguard.input;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.manifest.Documents;
import io.slotguard.manifest.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows which files a kustomization lists as patches. They hold only parts of an object. */
final class KustomizePatches {
  private static final List<String> NAMES =
      List.of("kustomization.yaml", "kustomization.yml", "Kustomization");
  private static final List<String> LISTS =
      List.of("patches", "patchesStrategicMerge", "patchesJson6902");
  private static final Pattern FILE_NAME = Pattern.compile("[\\w./-]++");

  private final Set<Path> searched = new HashSet<>();
  private final Set<Path> patches = new HashSet<>();

  /** Reads the kustomizations of the file's folder, and of each folder above it. */
  void searchAbove(Path file) {
    Path folder = file.toAbsolutePath().normalize().getParent();
    for (; folder != null && searched.add(folder); folder = folder.getParent()) {
      for (String name : NAMES) {
        if (Files.isRegularFile(folder.resolve(name))) {
          read(folder.resolve(name));
        }
      }
    }
  }

  boolean contains(Path file) {
    searchAbove(file);
    return patches.contains(file.toAbsolutePath().normalize());
  }

  private void read(Path kustomization) {
    try (InputStream bytes = Files.newInputStream(kustomization)) {
      Documents.read(
          bytes, kustomization.toString(), document -> add(kustomization, document.json()));
    } catch (IOException | InputException | InvalidPathException unreadable) {
      // Any file that it names may be a patch, which would be denied as a whole manifest.
      FILE_NAME
          .matcher(Sign.textOf(kustomization))
          .results()
          .forEach(name -> patches.add(kustomization.resolveSibling(name.group()).normalize()));
    }
  }

  private void add(Path kustomization, JsonNode json) {
    for (String list : LISTS) {
      for (JsonNode patch : json.path(list)) {
        String path = (patch.isObject() ? patch.path("path") : patch).asText();
        if (!path.isEmpty() && !path.contains("\n")) {
          patches.add(kustomization.resolveSibling(path).normalize());
        }
      }
    }
  }
}
