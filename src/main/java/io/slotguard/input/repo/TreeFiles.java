package io.slotguard.input.repo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.slotguard.manifest.Document;
import io.slotguard.manifest.Documents;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Place;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Lists and reads the files of a repository. */
final class TreeFiles {
  private static final Set<String> BUILD_OUTPUT = Set.of("target", "node_modules");

  private TreeFiles() {}

  static Stream<Path> above(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent);
  }

  static boolean isTemplate(Path file) {
    return above(file)
        .anyMatch(
            folder ->
                folder.endsWith("templates")
                    && Files.exists(folder.resolveSibling(Chart.DEFINITION)));
  }

  static Stream<Path> filesIn(Path path) {
    File[] children = path.toFile().listFiles();
    if (children == null) {
      return Stream.of(path).filter(Files::isRegularFile);
    }
    return Stream.of(children)
        .sorted()
        .filter(
            child ->
                child.getName().equals(".helmignore")
                    || !(child.getName().startsWith(".") || BUILD_OUTPUT.contains(child.getName())))
        .map(File::toPath)
        .filter(child -> !(Files.isSymbolicLink(child) && Files.isDirectory(child)))
        .flatMap(TreeFiles::filesIn);
  }

  static List<Document> documentsOf(Path file) {
    List<Document> documents = new ArrayList<>();
    try (InputStream bytes = Files.newInputStream(file)) {
      Documents.read(bytes, shown(file), documents::add);
    } catch (IOException failure) {
      throw new InputException(shown(file), 0, InputException.describe(failure));
    }
    return documents;
  }

  /** What is wrong with a file is told where it is rendered or read. */
  static List<Document> readableOf(Path file) {
    try {
      return documentsOf(file);
    } catch (InputException unreadable) {
      return List.of();
    }
  }

  static String textOf(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException unreadable) {
      return "";
    }
  }

  static String shown(Path file) {
    String shown = String.valueOf(new Place(file.toString(), 0).path());
    return shown.isEmpty() ? "." : shown;
  }

  static boolean isReadable(Path file) {
    try {
      documentsOf(file);
      return true;
    } catch (InputException unreadable) {
      return false;
    }
  }
}
