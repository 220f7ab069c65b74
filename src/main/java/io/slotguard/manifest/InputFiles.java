package io.slotguard.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads the files, folders and standard input that a command is given. */
public final class InputFiles {
  public static final String STANDARD_INPUT = "-";

  private static final Pattern MANIFEST = Pattern.compile("(?i).*\\.(ya?ml|json)");
  private static final Pattern KUSTOMIZATION = Pattern.compile("(?i)kustomization(\\.ya?ml)?");

  private final InputStream standardInput;
  private final List<String> errors = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** Takes a document, and whether it was found by walking a folder. */
  public interface Sink {
    void accept(Document document, boolean foundInFolder);
  }

  public InputFiles(InputStream standardInput) {
    this.standardInput = standardInput;
  }

  /** What could not be read, each with its file and line. */
  public List<String> errors() {
    return errors;
  }

  /** What was passed over on purpose, or read in a way that may surprise. */
  public List<String> notes() {
    return notes;
  }

  /**
   * Reads all that can be read. A sink may throw a {@link FieldException} to refuse one document.
   */
  public void read(String input, Sink sink) {
    try {
      if (input.equals(STANDARD_INPUT)) {
        Documents.read(standardInput, "<stdin>", document -> deliver(document, false, sink));
      } else if (Files.isDirectory(Path.of(input))) {
        readFolder(Path.of(input), sink);
      } else {
        readFile(Path.of(input), false, sink);
      }
    } catch (InputException unreadable) {
      errors.add(String.valueOf(unreadable.getMessage()));
    } catch (IOException | UncheckedIOException | InvalidPathException failure) {
      errors.add(input + ": " + describe(failure));
    }
  }

  private void readFolder(Path folder, Sink sink) throws IOException {
    List<Path> files;
    Path start = folder.resolve(".");
    try (Stream<Path> found = Files.walk(start)) {
      files =
          found
              .map(start::relativize)
              .filter(InputFiles::isVisible)
              .map(folder::resolve)
              .filter(Files::isRegularFile)
              .sorted()
              .toList();
    }
    Set<Path> patches = new HashSet<>();
    files.stream()
        .filter(file -> named(file, KUSTOMIZATION))
        .forEach(file -> addPatches(file, patches));
    for (Path file : files) {
      if (patches.contains(file.normalize())) {
        notes.add(file + ": skipped, a kustomize patch; check the output of `kustomize build`");
      } else if (named(file, MANIFEST)) {
        readFileInFolder(file, sink);
      }
    }
  }

  private void readFileInFolder(Path file, Sink sink) {
    try {
      List<Document> documents = new ArrayList<>();
      try {
        readFile(file, true, (document, unused) -> documents.add(document));
      } catch (InputException unreadable) {
        if (isTemplate(file)) {
          skipTemplate(file.toString());
          return;
        }
        errors.add(String.valueOf(unreadable.getMessage()));
      }
      documents.forEach(document -> deliver(document, true, sink));
    } catch (IOException failure) {
      errors.add(file + ": " + describe(failure));
    }
  }

  public void skipTemplate(String source) {
    notes.add(source + ": skipped, an unrendered template; check the output of `helm template`");
  }

  private void readFile(Path file, boolean inFolder, Sink sink) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      Documents.read(bytes, file.toString(), document -> deliver(document, inFolder, sink));
    }
  }

  private void deliver(Document document, boolean inFolder, Sink sink) {
    try {
      sink.accept(document, inFolder);
    } catch (FieldException problem) {
      if (inFolder && problem.field().in(document.json()).asText().contains("{{")) {
        skipTemplate(document.source());
      } else {
        errors.add(
            document.file() + ":" + document.lineOf(problem.field()) + ": " + problem.getMessage());
      }
    }
  }

  /**
   * An ingress template has {{name}} in it too, but no dot, dollar, dash or blank after the braces.
   */
  private static boolean isTemplate(Path file) throws IOException {
    Pattern action =
        Pattern.compile("\\{\\{[-.$ ]|\\{\\{(if|end|range|with|include|toYaml|/\\*)|\\{%");
    try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
      return Files.size(file) <= InputLimits.OBJECT_BYTES
          && lines.anyMatch(line -> action.matcher(line).find());
    }
  }

  private void addPatches(Path kustomization, Set<Path> patches) {
    try {
      readFile(
          kustomization,
          true,
          (document, unused) -> {
            for (String list : List.of("patches", "patchesStrategicMerge", "patchesJson6902")) {
              for (JsonNode patch : document.json().path(list)) {
                String path = (patch.isObject() ? patch.path("path") : patch).asText();
                if (!path.isEmpty() && !path.contains("\n")) {
                  patches.add(kustomization.resolveSibling(path).normalize());
                }
              }
            }
          });
    } catch (IOException | InputException unreadable) {
      notes.add(kustomization + ": unreadable, so its patches are checked as whole manifests");
    }
  }

  private static boolean isVisible(Path relative) {
    for (Path part : relative) {
      if (part.toString().startsWith(".")) {
        return false;
      }
    }
    return true;
  }

  private static boolean named(Path file, Pattern pattern) {
    return pattern.matcher(String.valueOf(file.getFileName())).matches();
  }

  private static String describe(Exception failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    return failure instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(failure.getMessage());
  }
}
