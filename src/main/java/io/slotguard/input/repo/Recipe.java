package io.slotguard.input.repo;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.input.InputFiles;
import io.slotguard.manifest.Documents;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** How some files become objects. Its paths are absolute. */
interface Recipe {
  /** The chart, kustomization or plain folder. */
  Path folder();

  /** For objects that name none; empty where the command's own holds. */
  String namespace();

  /** All that it reads. */
  Set<Path> files();

  /** Throws an {@link InputException} if the tool fails, or {@link Unavailable}. */
  List<JsonNode> render();

  /** What is sound, but needs something that is not here. */
  final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unavailable(String reason) {
      super(reason, null, false, false);
    }
  }

  /** Manifests as they are. They are read in place, so they need no rendering. */
  record Plain(Path folder, String namespace, boolean isRecursive) implements Recipe {
    @Override
    public Set<Path> files() {
      return TreeFiles.filesIn(folder)
          .filter(
              file ->
                  InputFiles.isManifest(file) && (isRecursive || folder.equals(file.getParent())))
          .collect(Collectors.toCollection(TreeSet::new));
    }

    @Override
    public List<JsonNode> render() {
      return List.of();
    }
  }

  record Elsewhere(Path folder, String namespace, String reason) implements Recipe {
    @Override
    public Set<Path> files() {
      return Set.of();
    }

    @Override
    public List<JsonNode> render() {
      throw new Unavailable(reason);
    }
  }

  static List<JsonNode> objectsIn(byte[] output) {
    List<JsonNode> objects = new ArrayList<>();
    Documents.read(new ByteArrayInputStream(output), "", document -> objects.add(document.json()));
    return objects;
  }
}
